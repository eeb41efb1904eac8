//! The schema: what both ends must agree on.

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::{Out, SizedOut, SizedStruct, Table, Tag, call, init, read_config};
use crate::ffi::input::{read_description, tl_input_config, tl_input_field};
use crate::ffi::status::TL_OK;
use crate::replication::{Schema, SchemaConfig};
use crate::{Result, TickRate};

/// The description of a game. Whatever is created from it takes a copy.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_schema {
    /// Zero is null.
    pub id: u64,
}

/// cbindgen:ignore
pub(super) static SCHEMAS: Table<Schema> = Table::new(Tag::Schema, "schema");

/// The settings of a schema.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_schema_config {
    /// Set by `tl_schema_config_init`.
    pub size: u32,
    /// Ticks in every `tick_rate_divisor` seconds, from 1 to 1,000 Hz. Default 60.
    pub tick_rate: u32,
    /// Default 1. For 59.94 Hz, use 60000 and 1001.
    pub tick_rate_divisor: u32,
    /// The longest datagram, from 508 to 16,384 bytes. Default 1,200.
    pub max_packet_size: u32,
    /// Snapshots a second, at least 1. It is rounded, so that they go a whole number of ticks apart.
    /// Default 30.
    pub send_rate: f64,
    /// The bytes of spawns and events that may be on their way in each direction, from 4 KB to 1 MB.
    /// Default 16 KB.
    pub channel_size: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_schema_config {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_schema_config {
    fn default() -> Self {
        Self::describing(&SchemaConfig::default())
    }
}

impl tl_schema_config {
    fn describing(config: &SchemaConfig) -> Self {
        let (tick_rate, tick_rate_divisor) = config.tick_rate.fraction();
        Self {
            size: size_of::<Self>() as u32,
            tick_rate,
            tick_rate_divisor,
            max_packet_size: config.max_packet_size as u32,
            send_rate: config.send_rate,
            channel_size: config.channel_size as u32,
            reserved: 0,
        }
    }

    fn to_core(self) -> Result<SchemaConfig> {
        Ok(SchemaConfig {
            tick_rate: TickRate::new(self.tick_rate, self.tick_rate_divisor)?,
            send_rate: self.send_rate,
            max_packet_size: self.max_packet_size as usize,
            channel_size: self.channel_size as usize,
        })
    }
}

/// Fills in the defaults. Pass `sizeof(tl_schema_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_config_init(config: *mut tl_schema_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Creates a schema with no input and no kinds. A null `config` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_create(
    config: *const tl_schema_config,
    schema: *mut tl_schema,
) -> i32 {
    call(|| {
        let schema = unsafe { Out::required("schema", schema) }?;
        let config = unsafe { read_config("config", config) }?.to_core()?;
        schema.set(tl_schema { id: SCHEMAS.insert(Schema::new(&config)?)? });
        Ok(TL_OK)
    })
}

/// Whatever was created from it lives on. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_schema_destroy(schema: tl_schema) -> i32 {
    call(|| SCHEMAS.remove(schema.id).and(Ok(TL_OK)))
}

/// Its settings, with the send rate as it was rounded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_get_config(
    schema: tl_schema,
    config: *mut tl_schema_config,
) -> i32 {
    call(|| {
        let config = unsafe { SizedOut::required("config", config) }?;
        config.set(tl_schema_config::describing(SCHEMAS.shared(schema.id)?.config()));
        Ok(TL_OK)
    })
}

/// Describes the input that each player sends for each tick, with the arguments of
/// `tl_input_client_create`. A game that only moves things leaves this out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_set_input(
    schema: tl_schema,
    config: *const tl_input_config,
    input_size: u32,
    fields: *const tl_input_field,
    field_count: u32,
    field_stride: u32,
) -> i32 {
    call(|| {
        let (config, fields) =
            unsafe { read_description(config, fields, field_count, field_stride) }?;
        SCHEMAS.locked(schema.id)?.set_input(&config, input_size as usize, &fields)?;
        Ok(TL_OK)
    })
}

/// The bytes of an input; zero if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_get_input_size(schema: tl_schema, input_size: *mut u32) -> i32 {
    call(|| {
        let input_size = unsafe { Out::required("input_size", input_size) }?;
        input_size.set(SCHEMAS.shared(schema.id)?.input_size() as u32);
        Ok(TL_OK)
    })
}

/// Adds a kind of event with up to `max_size` bytes of data. There may be 64, numbered from 0 in the
/// order in which they are added. `kind` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_add_event(
    schema: tl_schema,
    max_size: u32,
    kind: *mut u32,
) -> i32 {
    call(|| {
        let added = SCHEMAS.locked(schema.id)?.add_event(max_size as usize)?;
        unsafe { Out::optional(kind) }.set(added as u32);
        Ok(TL_OK)
    })
}
