//! A kind of entity: its state, who simulates it, and how it travels.

use std::ops::Range;

use super::codec::{ModelSize, Quantizer};
use super::pose_fields::{FieldChoice, PoseFields};
use super::timestamped;
use crate::error::{in_range, within_limit};
use crate::layout::{Field, FieldKind, Layout};
use crate::rewind::Hitbox;
use crate::rewind::hitbox::CheckedHitbox;
use crate::snapshot::InterpolatorConfig;
use crate::time::brief;
use crate::{Error, Result, memory};

/// The most entities of one kind, and of all kinds together.
pub const MAX_ENTITIES: usize = 1 << 20;
/// The most hitboxes that one entity may have.
pub const MAX_HITBOXES: usize = 256;
const PARENT_SIZE: usize = size_of::<u32>();

/// Who simulates an entity, and so how it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// The server does, and clients draw it in the past.
    #[default]
    Interpolated,
    /// The server does, and so does its owner, ahead of time. Other clients interpolate it.
    Predicted,
    /// Its owner does, and the server relays it. With no owner, the server does.
    Owned,
    /// Everyone works it out from the [`Mover`](crate::motion::Mover) that begins its state.
    Mover,
    /// Everyone works it out from the [`Train`](crate::motion::Train) that begins its state.
    Train,
    /// Everyone works it out from the [`GameTime`](crate::motion::GameTime) that begins its state.
    GameTime,
}

impl Mode {
    pub(crate) const ALL: &[Self] = &[
        Self::Interpolated,
        Self::Predicted,
        Self::Owned,
        Self::Mover,
        Self::Train,
        Self::GameTime,
    ];
}

/// The settings of a kind of entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KindConfig {
    /// Default: interpolated.
    pub mode: Mode,
    /// The most that are alive at once. Default 256.
    pub max_entities: usize,
    /// The field of two or three floats that places it, for parents and shots.
    pub position: FieldChoice,
    /// The quaternion that turns it.
    pub rotation: FieldChoice,
    /// How much it matters when the budget is short, above zero. Default 1.
    pub priority: f32,
    /// The most hitboxes that the server may give one as it animates. Default 0.
    pub max_hitboxes: usize,
    /// As [`InterpolatorConfig::max_extrapolation`].
    pub max_extrapolation: f64,
    /// As [`InterpolatorConfig::fade_time`].
    pub fade_time: f64,
    /// Whether only its owner sees it, until the server shows it to others.
    pub starts_hidden: bool,
    /// Whether it can be given a parent.
    pub takes_parent: bool,
    /// Whether it stays, with no owner, when its owner leaves. Otherwise it is despawned.
    pub outlives_owner: bool,
    /// Whether every client predicts it, as it might a ball. The mode must be predicted.
    pub is_predicted_by_all: bool,
}

impl Default for KindConfig {
    fn default() -> Self {
        let InterpolatorConfig { max_extrapolation, fade_time, .. } = InterpolatorConfig::default();
        Self {
            mode: Mode::default(),
            max_entities: 256,
            position: FieldChoice::First,
            rotation: FieldChoice::First,
            priority: 1.0,
            max_hitboxes: 0,
            max_extrapolation,
            fade_time,
            starts_hidden: false,
            takes_parent: false,
            outlives_owner: false,
            is_predicted_by_all: false,
        }
    }
}

impl KindConfig {
    /// The defaults, in another mode.
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    fn check(&self) -> Result<()> {
        within_limit("max_entities", self.max_entities, 1, MAX_ENTITIES)?;
        within_limit("max_hitboxes", self.max_hitboxes, 0, MAX_HITBOXES)?;
        valid_priority(self.priority)?;
        brief("max_extrapolation", self.max_extrapolation)?;
        brief("fade_time", self.fade_time)?;
        if self.is_predicted_by_all && self.mode != Mode::Predicted {
            return Err(Error::argument("mode", "must be predicted, for all to predict it"));
        }
        Ok(())
    }
}

pub(super) fn valid_priority(priority: f32) -> Result<f32> {
    in_range("priority", priority, 1e-6, 1e6)
}

pub(super) struct Kind {
    pub config: KindConfig,
    /// The game's state, in the world.
    pub layout: Layout,
    /// The state as it travels. If the kind takes a parent, its pose is relative to that, whose
    /// slot follows as a key.
    pub wire: Layout,
    /// Of `wire`.
    pub rounded: Quantizer,
    /// Of `layout`, for the clients that predict it.
    pub exact: Option<Quantizer>,
    pub pose: PoseFields,
    pub hitboxes: Box<[CheckedHitbox]>,
    /// Twice `max_entities`: a despawned entity keeps its slot until every client has heard.
    pub slots: Range<usize>,
}

impl Kind {
    pub fn new(
        layout: &Layout,
        config: &KindConfig,
        first_slot: usize,
        model: &mut ModelSize,
    ) -> Result<Self> {
        config.check()?;
        timestamped::check_layout(config.mode, layout)?;
        let pose = match config.mode.is_timestamped() {
            true => PoseFields::default(),
            false => PoseFields::find(layout, config.position, config.rotation)?,
        };
        let mut fields = memory::with_capacity(layout.fields().len() + 1)?;
        fields.extend_from_slice(layout.fields());
        let mut size = layout.payload_size();
        if config.takes_parent {
            pose.expect_position("to take a parent")?;
            fields.push(Field::new(size, FieldKind::U32, 1).as_key());
            size += PARENT_SIZE;
        }
        let wire = Layout::new(size, &fields)?;
        let rounded = Quantizer::new(&wire, false, model)?;
        let exact = (config.mode == Mode::Predicted).then(|| Quantizer::new(layout, true, model));
        Ok(Self {
            config: *config,
            layout: layout.try_clone()?,
            wire,
            rounded,
            exact: exact.transpose()?,
            pose,
            hitboxes: Box::default(),
            slots: first_slot..first_slot + 2 * config.max_entities,
        })
    }

    pub fn set_hitboxes(&mut self, hitboxes: &[Hitbox]) -> Result<()> {
        within_limit("hitboxes", hitboxes.len(), 0, MAX_HITBOXES)?;
        self.expect_pose("to have hitboxes")?;
        self.hitboxes = memory::built(hitboxes.len(), |index| CheckedHitbox::new(hitboxes[index]))?;
        Ok(())
    }

    pub fn quantizers(&self) -> impl Iterator<Item = &Quantizer> {
        std::iter::once(&self.rounded).chain(&self.exact)
    }

    #[inline]
    pub fn quantizer(&self, is_exact: bool) -> &Quantizer {
        self.exact.as_ref().filter(|_| is_exact).unwrap_or(&self.rounded)
    }

    pub fn size(&self) -> usize {
        self.layout.payload_size()
    }

    #[inline]
    pub fn check_state(&self, state: &[u8]) -> Result<()> {
        self.layout.check_size("state", state.len())?;
        self.layout.check_range("state", state)?;
        self.rounded.check(state)?;
        timestamped::check_state(self.config.mode, state)
    }

    /// Whether a client that is or is not the owner is sent exact states, and predicts.
    #[inline]
    pub fn is_predicted_by(&self, is_owner: bool) -> bool {
        self.config.mode == Mode::Predicted && (is_owner || self.config.is_predicted_by_all)
    }

    /// The slot of the parent that a state of `wire` names.
    #[inline]
    pub fn parent_in(&self, wire: &[u8]) -> Option<usize> {
        let key = u32::from_le_bytes(*wire[self.size()..].first_chunk()?);
        Some(key.checked_sub(1)? as usize)
    }

    /// Writes the state of `wire` that has these bytes and this parent.
    #[inline]
    pub fn write_wire(&self, state: &[u8], parent: Option<usize>, wire: &mut [u8]) {
        let (own, key) = wire.split_at_mut(state.len());
        own.copy_from_slice(state);
        if let Some(key) = key.first_chunk_mut() {
            *key = parent.map_or(0, |slot| slot as u32 + 1).to_le_bytes();
        }
    }

    /// Whether the game has marked a teleport between two states.
    pub fn keys_differ(&self, a: &[u8], b: &[u8]) -> bool {
        self.layout.fields().iter().any(|field| field.key && a[field.bytes()] != b[field.bytes()])
    }

    /// Fails unless its entities have a place in the world.
    pub fn expect_pose(&self, purpose: &'static str) -> Result<()> {
        if self.config.mode.is_timestamped() { Ok(()) } else { self.pose.expect_position(purpose) }
    }

    pub fn expect_parents(&self) -> Result<()> {
        match self.config.takes_parent {
            true => Ok(()),
            false => Err(Error::argument("entity", "its kind was not made to take a parent")),
        }
    }
}
