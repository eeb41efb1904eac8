//! What lives from call to call, and the promises that every call is held to.

use std::collections::BTreeMap;
use std::rc::Rc;

use bytemuck::{pod_read_unaligned, try_pod_read_unaligned};
use tickline::ffi::*;

use super::abi::{ABI, Function, Number};
use super::arguments::{Arguments, Buffer};
use super::dice::Dice;
use super::games::reseal;
use super::payloads::Shape;
use super::scenes::Focus;
use super::values::KEPT;

/// Where the datagrams of a client, and of a server, are kept among the kinds of packet.
const UPWARD: usize = 5;
const DOWNWARD: usize = 6;
/// Settings that may be infinite, and are given back as they were set.
const UNBOUNDED: [&str; 2] = ["budget", "timeout"];

pub struct Object {
    pub id: u64,
    /// Of its payloads, or of a game's input.
    pub shape: Option<Rc<Shape>>,
    /// Of a game's kinds of entity.
    pub kinds: Vec<Rc<Shape>>,
}

/// There are two seats, a client's and a server's, each with one object of every type.
pub struct World<'a> {
    pub dice: Dice<'a>,
    pub focus: Focus,
    pub seat: usize,
    /// Whether layouts are made for a schema.
    pub is_game: bool,
    pub now: f64,
    pub tick_rate: f64,
    /// Both ends make their input layout from this.
    pub input_seed: [u8; 24],
    pub objects: BTreeMap<(&'static str, usize), Object>,
    pub stale: BTreeMap<&'static str, u64>,
    pub kept: BTreeMap<(&'static str, usize), Vec<u8>>,
    /// The latest packets of each kind.
    packets: [Vec<Vec<u8>>; 16],
    frames: BTreeMap<u64, tl_frame>,
}

impl<'a> World<'a> {
    pub fn new(bytes: &'a [u8], focus: Focus) -> Self {
        let mut dice = Dice::new(bytes);
        Self {
            focus,
            seat: 0,
            is_game: false,
            now: 0.0,
            tick_rate: dice.pick(&[60.0, 60.0, 60.0, 20.0, 1000.0, 1.0]),
            input_seed: std::array::from_fn(|_| dice.byte()),
            objects: BTreeMap::new(),
            stale: BTreeMap::new(),
            kept: BTreeMap::new(),
            packets: Default::default(),
            frames: BTreeMap::new(),
            dice,
        }
    }

    /// A packet that the library wrote for `reader`: perhaps an old one, and perhaps damaged.
    pub fn packet(&mut self, reader: &str) -> Vec<u8> {
        let kind = match reader {
            "tl_input_client_receive" => 2,
            "tl_clock_write_pong" => 3,
            "tl_clock_feed_pong" => 4,
            "tl_server_receive" => UPWARD,
            "tl_client_receive" => DOWNWARD,
            _ => 1,
        };
        let kind = if self.dice.is_wild() { self.dice.below(7) } else { kind };
        let age = self.dice.pick(&[0, 0, 0, 0, 0, 1, 2, 7]);
        let written = &self.packets[kind];
        let mut packet =
            written.iter().rev().take(age + 1).next_back().cloned().unwrap_or_default();
        if self.dice.is_wild() || self.focus == Focus::Packets && self.dice.one_in(3) {
            self.dice.damage(&mut packet, true);
            if kind >= UPWARD && !self.dice.one_in(4) {
                reseal(&mut packet);
            }
        }
        packet
    }

    /// Makes a call, and gives its status.
    pub fn call(&mut self, function: &'static Function) -> i32 {
        let arguments = Arguments::new(self, function);
        let outputs = arguments.buffers.iter().filter(|buffer| !buffer.parameter.is_const);
        let before: Vec<_> = outputs.clone().map(|buffer| buffer.bytes.clone()).collect();
        let (name, words) = (&function.name, arguments.words());
        // SAFETY: each pointer is null, or as long as the call is told.
        let status = unsafe { (function.export)(&words) };
        if !function.gives_status {
            return TL_OK;
        }
        let call = || format!("{name}{words:x?} gave {status} at {}", self.now);
        assert!(status != TL_ERROR_INTERNAL, "{}: a panic", call());
        assert!(status < 0 || !arguments.has_dead_handle, "{}: a dead handle", call());
        for (buffer, before) in outputs.clone().zip(before) {
            let (what, after) = (&buffer.parameter.name, &buffer.bytes);
            assert!(status >= 0 || before == *after, "{}: `{what}` changed", call());
            let is_finite = non_finite(buffer, &before).is_some() || status < 0;
            let found = non_finite(buffer, after).filter(|_| !is_finite);
            assert!(found.is_none(), "{}: `{what}` has a non-finite {found:?}", call());
        }
        if status >= 0 {
            outputs.for_each(|buffer| self.keep(name, words[0], buffer, &arguments));
            if name.ends_with("_advance") && !arguments.has_buffer("frame") {
                self.frames.remove(&words[0]);
            }
            if let Some(schema) = self.objects.values_mut().find(|object| object.id == words[0]) {
                match name.as_str() {
                    "tl_schema_add_kind" => schema.kinds.push(arguments.shapes[0].clone()),
                    "tl_schema_set_input" => schema.shape = Some(arguments.shapes[1].clone()),
                    _ => {}
                }
            }
            if name.ends_with("_destroy") {
                self.objects.retain(|_, object| object.id != words[0]);
            }
        }
        status
    }

    fn keep(&mut self, function: &str, handle: u64, buffer: &Buffer, arguments: &Arguments) {
        let (kind, bytes) = (buffer.parameter.base.as_str(), &buffer.bytes);
        let record = ABI.records.get(kind);
        if record.is_some_and(|record| record.is_handle) {
            let is_end = matches!(kind, "tl_server" | "tl_client");
            let shapes = &arguments.shapes[usize::from(is_end)..];
            let shape = shapes.iter().find(|shape| shape.size > 0).cloned();
            let object =
                Object { id: pod_read_unaligned(bytes), shape, kinds: arguments.kinds.clone() };
            if let Some(old) = self.objects.insert((kind, self.seat), object) {
                destroy(kind, old.id);
                self.stale.insert(kind, old.id);
            }
        } else if KEPT.contains(&kind) && record.is_some_and(|r| r.defaults.len() == bytes.len()) {
            self.kept.insert((kind, self.seat), bytes.to_vec());
            if kind == "tl_frame"
                && (!function.ends_with("_get_frame") || function == "tl_stream_get_frame")
                && let Ok(frame) = try_pod_read_unaligned(bytes)
                && let Some(last) = self.frames.insert(handle, frame)
            {
                assert_goes_on(&last, &frame);
            }
        } else if kind == "tl_frame" {
            // A struct of another version: this frame's ticks go unseen.
            self.frames.remove(&handle);
        } else if matches!(buffer.parameter.name.as_str(), "packet" | "ping" | "pong") {
            let length = arguments.buffers.iter().find(|other| other.parameter.name == "length");
            let packet = &bytes[..pod_read_unaligned::<u32>(&length.unwrap().bytes) as usize];
            let Some(head) = packet.first() else { return };
            let written = &mut self.packets[match function {
                "tl_client_poll_packet" => UPWARD,
                _ if function.starts_with("tl_server") => DOWNWARD,
                _ => usize::from(head & 15),
            }];
            written.drain(..written.len().saturating_sub(7));
            written.push(packet.into());
        }
    }
}

impl Drop for World<'_> {
    fn drop(&mut self) {
        self.objects.iter().for_each(|((kind, _), object)| destroy(kind, object.id));
    }
}

fn destroy(kind: &str, id: u64) {
    let export = ABI.function(&format!("{}_destroy", &kind[3..])).export;
    // SAFETY: it takes a handle and nothing else.
    assert_eq!(unsafe { export(&[id]) }, TL_OK);
}

/// The name of the first number in `bytes` that is not finite.
fn non_finite(buffer: &Buffer, bytes: &[u8]) -> Option<&'static str> {
    let (base, record) = (&buffer.parameter.base, ABI.records.get(&buffer.parameter.base));
    bytes.chunks(buffer.stride.max(1)).find_map(|item| match (record, &buffer.shape) {
        (Some(record), _) => {
            let mut members = record.members.iter().filter(|member| {
                member.offset < item.len() && !UNBOUNDED.contains(&member.name.as_str())
            });
            let member = members.find(|member| !member.number.is_finite(&item[member.offset..]));
            member.map(|member| member.name.as_str())
        }
        _ if UNBOUNDED.contains(&buffer.parameter.name.as_str()) => None,
        (_, Some(shape)) => (!shape.is_finite(item)).then_some("field"),
        _ => item.chunks(8).any(|bytes| !Number::of(base).is_finite(bytes)).then_some("number"),
    })
}

/// Short of a reset, no timeline steps back, and every tick is either given or reported skipped.
pub fn assert_goes_on(last: &tl_frame, next: &tl_frame) {
    if last.generation != next.generation || last.flags & TL_FRAME_STARTED == 0 {
        return;
    }
    let times = |f: &tl_frame| [f.server_time, f.render_time, f.predicted_time, f.input_time];
    let is_onward = times(last).iter().zip(times(next)).all(|(last, next)| *last <= next);
    let expected_tick = last.first_tick + i64::from(last.tick_count) + next.skipped_ticks as i64;
    let next_input_tick = last.first_input_tick + i64::from(last.input_tick_count);
    let ticks_follow = next.first_tick == expected_tick && next.first_input_tick >= next_input_tick;
    assert!(is_onward && ticks_follow, "a step back, from\n{last:?} to\n{next:?}");
}
