//! When one client's model is trained, and when the new one takes over.

use crate::Result;
use crate::replication::Schema;
use crate::replication::codec::{Model, Symbols, Trainer};

/// Training costs more than the coding, so it is rationed, in updates.
const TRAINING_RESERVE: usize = 4000;
const LEAST_TRAINING_COST: usize = 32;

/// The model in use, and the one that takes over if its training datagram is acknowledged.
pub(super) struct Models {
    pub current: Model,
    candidate: Model,
    pub trainer: Trainer,
    pub symbols: Symbols,
    pub number: u8,
    candidate_number: u8,
    /// The sequence of the training datagram that is on its way.
    awaited: Option<i64>,
    credit: isize,
    /// Training was planned, but no datagram took it up.
    is_overdue: bool,
}

impl Models {
    pub fn new(schema: &Schema) -> Result<Self> {
        let size = schema.model_size;
        let (current, candidate) = (Model::new(size)?, Model::new(size)?);
        let trainer = Trainer::new(size)?;
        Ok(Self {
            current,
            candidate,
            trainer,
            symbols: Symbols::new(schema.max_lanes())?,
            number: 0,
            candidate_number: 0,
            awaited: None,
            credit: 0,
            is_overdue: false,
        })
    }

    pub fn reset(&mut self) {
        self.current.reset();
        (self.number, self.candidate_number, self.awaited) = (0, 0, None);
        (self.credit, self.is_overdue) = (TRAINING_RESERVE as isize, false);
    }

    pub fn acknowledge(&mut self, sequence: i64) {
        if self.awaited.take_if(|awaited| *awaited == sequence).is_some() {
            std::mem::swap(&mut self.current, &mut self.candidate);
            self.number = self.candidate_number;
        }
    }

    pub fn give_up_before(&mut self, sequence: i64) {
        self.awaited.take_if(|awaited| *awaited < sequence);
    }

    /// The share of a snapshot's updates from which on a datagram trains, if one is to.
    pub fn plan_training(&mut self, updates: usize) -> Option<usize> {
        self.credit =
            (self.credit + (updates / 128).max(8) as isize).min(TRAINING_RESERVE as isize);
        // It varies, so that every kind has its turn.
        let start = updates * usize::from(self.candidate_number.reverse_bits()) / 256;
        let is_due = updates > 0 && self.awaited.is_none() && self.credit > 0;
        // A datagram may hold more than was guessed, and then none would ever reach that share.
        let was_missed = std::mem::replace(&mut self.is_overdue, is_due);
        is_due.then_some(if was_missed { 0 } else { start })
    }

    pub fn begin_training(&mut self) -> u8 {
        self.trainer.clear();
        self.is_overdue = false;
        let next = self.candidate_number.wrapping_add(1);
        self.candidate_number = next.wrapping_add(u8::from(next == self.number));
        self.candidate_number
    }

    pub fn end_training(&mut self, sequence: i64, updates: usize) {
        self.trainer.derive(&self.current, &mut self.candidate);
        self.awaited = Some(sequence);
        self.credit -= updates.max(LEAST_TRAINING_COST) as isize;
    }
}
