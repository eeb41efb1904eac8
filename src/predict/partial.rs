//! The partial step of [`RenderMode::Predict`].

use super::{Predictor, RenderMode};
use crate::input::{InputClient, InputSource};
use crate::{Error, ErrorKind, Result};

/// The shortest partial step, in seconds. A shorter one is extrapolated, since movement code that
/// divides by its time step makes NaN of it.
pub const MIN_PARTIAL_STEP: f64 = 50e-6;

impl Predictor {
    /// If this frame calls for a partial step, writes the last fixed state and gives the seconds
    /// to step it by. Each frame starts from that state again, so no error builds up. Otherwise it
    /// writes nothing, and the result of [`Self::sample`] stands.
    ///
    /// Given a client and a buffer, it also writes the input that the next tick is going to get:
    /// the input so far, or under input delay the one already committed.
    pub fn begin_partial(
        &self,
        state: &mut [u8],
        input: Option<(&InputClient, &mut [u8])>,
    ) -> Result<Option<f64>> {
        self.layout.check_size("state", state.len())?;
        if let Some((client, input)) = &input
            && input.len() != client.input_size()
        {
            let rule = "has {} bytes, but an input of this client has {}";
            let error = Error::new(ErrorKind::Buffer, "input", rule);
            return Err(error.with(input.len()).with(client.input_size()));
        }
        let drawn = self.display.drawn().filter(|drawn| {
            drawn.mode == RenderMode::Predict && drawn.since_tick >= MIN_PARTIAL_STEP
        });
        let Some(drawn) = drawn else { return Ok(None) };
        if let Some((client, input)) = input {
            let committed = client.get(drawn.tick + 1, input);
            if !committed.is_ok_and(|info| info.source == InputSource::Player) {
                client.peek(input)?;
            }
        }
        self.display.copy_newest(state);
        Ok(Some(drawn.since_tick))
    }

    /// Adds the fading error to the result of a partial step, which is then ready to draw.
    pub fn end_partial(&self, state: &mut [u8]) -> Result<()> {
        self.layout.check_size("state", state.len())?;
        self.layout.check_range("state", state)?;
        self.display.add_error(state);
        Ok(())
    }
}
