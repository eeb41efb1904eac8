//! Folds the frames between two ticks into one input.

use super::fields::{Fields, Rank};
use crate::Result;
use crate::clock::View;

pub(super) struct Latch {
    /// The input of the latest frame, as it was offered.
    latest: Box<[u8]>,
    latest_view: View,
    /// The input that the next tick would get now.
    pending: Box<[u8]>,
    /// The button whose frame has fixed the view and the aim, and that view.
    fixed: Option<(Rank, View)>,
    /// Whether a frame has been added since the last tick.
    has_frames: bool,
}

impl Latch {
    pub fn new(fields: &Fields) -> Result<Self> {
        Ok(Self {
            latest: fields.blank()?,
            latest_view: View::default(),
            pending: fields.blank()?,
            fixed: None,
            has_frames: false,
        })
    }

    pub fn add(&mut self, fields: &Fields, input: &[u8], view: View) {
        if !self.has_frames {
            // They were there only in case another tick came before another frame.
            fields.clear(&mut self.pending, |roles| roles.held);
        }
        let claim = fields.rank_of_new_button(&self.latest, input);
        let winner = claim.filter(|&rank| self.fixed.is_none_or(|(best, _)| rank < best));
        if winner.is_some() || self.fixed.is_none() {
            fields.copy(&mut self.pending, input, |roles| roles.aim);
            self.fixed = winner.map(|rank| (rank, view));
        }
        fields.copy(&mut self.pending, input, |r| !(r.held | r.press | r.aim | r.delta));
        fields.add_deltas(&mut self.pending, input);
        for (i, roles) in fields.roles().iter().enumerate() {
            self.pending[i] |= input[i] & (roles.held | roles.press & !self.latest[i]);
        }
        self.latest.copy_from_slice(input);
        self.latest_view = view;
        self.has_frames = true;
    }

    pub fn input(&self) -> &[u8] {
        &self.pending
    }

    pub fn view(&self) -> View {
        self.fixed.map_or(self.latest_view, |(_, view)| view)
    }

    /// Writes the next tick's input in its packed form, and starts on the tick after.
    pub fn commit(&mut self, fields: &Fields, packed: &mut [u8]) {
        packed.copy_from_slice(&self.pending);
        self.restart(fields);
        fields.carry_remainders(packed, &mut self.pending);
        fields.pack(packed);
    }

    /// Starts on the next tick: presses and deltas are spent, and the rest is as last offered.
    pub fn restart(&mut self, fields: &Fields) {
        self.pending.copy_from_slice(&self.latest);
        fields.clear(&mut self.pending, |roles| roles.press | roles.delta);
        self.fixed = None;
        self.has_frames = false;
    }

    pub fn clear(&mut self, fields: &Fields) {
        self.latest.fill(0);
        self.latest_view = View::default();
        self.restart(fields);
    }
}
