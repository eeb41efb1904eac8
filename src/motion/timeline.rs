//! Carries a replicated state over a reset of the clock, or over to a new clock.

use super::blend::Blend;
use super::history::{History, Order};
use crate::Result;
use crate::clock::Frame;
use crate::time::valid_time;

/// Where the clock stood when one state last followed it. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timeline {
    pub(crate) clock_id: u64,
    pub(crate) generation: u32,
    pub(crate) server_time: f64,
    pub(crate) started: bool,
}

impl Timeline {
    pub(super) fn follow<T: Order, const N: usize>(
        &mut self,
        frame: &Frame,
        held: &mut History<T, N>,
        blend: &mut Blend,
        received: Option<&History<T, N>>,
    ) -> Result<bool> {
        let Frame { clock_id, generation, server_time, started, .. } = *frame;
        if !started {
            return Ok(false);
        }
        valid_time("frame.server_time", server_time)?;
        let is_new = self.started && !frame.mark().continues(self.frame().mark());
        if is_new {
            // A restarted server's state can come before the clock resets, and look overtaken.
            *held = match received {
                Some(received) => *received,
                None => held.shifted(server_time - self.server_time)?,
            };
            *blend = Blend::default();
        }
        *self = Self { clock_id, generation, server_time, started };
        Ok(is_new)
    }

    fn frame(self) -> Frame {
        let Self { clock_id, generation, server_time, started } = self;
        Frame { clock_id, generation, server_time, started, ..Frame::default() }
    }
}
