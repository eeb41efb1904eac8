//! A state drawn in parts, each with its own keys, snap distances and fading error.

use std::ops::Range;

use super::display::Display;
use super::{Drawn, PredictorConfig, RenderMode};
use crate::layout::{Field, Layout};
use crate::{Error, ErrorKind, Result, memory};

struct Part {
    bytes: Range<usize>,
    layout: Layout,
    display: Display,
}

impl Part {
    /// The part of `whole` that lies in `bytes`.
    fn new(config: &PredictorConfig, whole: &Layout, bytes: Range<usize>) -> Result<Self> {
        let mut fields = memory::with_capacity(whole.fields().len())?;
        for field in whole.fields().iter().filter(|field| bytes.contains(&field.offset)) {
            // A velocity before the part is put out of bounds, for the layout to refuse.
            let velocity =
                field.velocity.map(|at| at.checked_sub(bytes.start).unwrap_or(bytes.len()));
            fields.push(Field { offset: field.offset - bytes.start, velocity, ..*field });
        }
        let (layout, display) =
            (Layout::new(bytes.len(), &fields)?, Display::new(config, bytes.len())?);
        Ok(Self { bytes, layout, display })
    }

    fn of<'a>(&self, state: &'a [u8]) -> &'a [u8] {
        &state[self.bytes.clone()]
    }
}

/// Never empty, and in the order of their bytes. Methods that tell whether the picture snapped
/// answer for any part.
pub(super) struct Parts(Vec<Part>);

impl Parts {
    pub fn new(config: &PredictorConfig, layout: &Layout) -> Result<Self> {
        let mut parts = memory::with_capacity(1)?;
        parts.push(Part::new(config, layout, 0..layout.payload_size())?);
        Ok(Self(parts))
    }

    /// The same parts, empty, with one more that begins at `offset`.
    pub fn split_at(
        &self,
        config: &PredictorConfig,
        whole: &Layout,
        offset: usize,
    ) -> Result<Self> {
        let mut parts = memory::with_capacity(self.0.len() + 1)?;
        for Range { start, end } in self.0.iter().map(|part| part.bytes.clone()) {
            let middle = offset.clamp(start, end);
            for bytes in [start..middle, middle..end].into_iter().filter(|bytes| !bytes.is_empty())
            {
                parts.push(Part::new(config, whole, bytes).map_err(|error| {
                    match error.kind() {
                        ErrorKind::Memory => error,
                        _ => Error::argument(
                            "offset",
                            "{} cuts a field in two, or off from its velocity",
                        )
                        .with(offset),
                    }
                })?);
            }
        }
        Ok(Self(parts))
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|part| part.display.clear());
    }

    pub fn drawn(&self) -> Option<Drawn> {
        self.0[0].display.drawn()
    }

    pub fn mode(&self) -> RenderMode {
        self.0[0].display.mode()
    }

    pub fn set_mode(&mut self, mode: RenderMode) {
        self.0.iter_mut().for_each(|part| part.display.set_mode(mode));
    }

    pub fn visible_error(&self) -> f64 {
        self.0.iter().map(|part| part.display.visible_error(&part.layout)).fold(0.0, f64::max)
    }

    pub fn fade(&mut self, left: f64) {
        self.0.iter_mut().for_each(|part| part.display.fade(left));
    }

    pub fn begin_correction(&mut self, newest: i64) {
        self.0.iter_mut().for_each(|part| part.display.begin_correction(&part.layout, newest));
    }

    pub fn end_correction(&mut self, newest: i64, hides_errors: bool) -> bool {
        let snaps = self
            .0
            .iter_mut()
            .map(|part| part.display.end_correction(&part.layout, newest, hides_errors));
        snaps.filter(|snapped| *snapped).count() > 0
    }

    pub fn stand_still(&mut self, state: &[u8]) {
        self.0.iter_mut().for_each(|part| part.display.path.stand_still(part.of(state)));
    }

    pub fn advance(&mut self, tick: i64, from: &[u8], to: &[u8]) {
        self.0
            .iter_mut()
            .for_each(|part| part.display.path.advance(tick, part.of(from), part.of(to)));
    }

    /// Every part has the same points, so only the first can refuse one.
    pub fn add_point(&mut self, tick: i64, fraction: f64, state: &[u8]) -> Result<()> {
        self.0
            .iter_mut()
            .try_for_each(|part| part.display.path.add_point(tick, fraction, part.of(state)))
    }

    /// Corrects the newest tick.
    pub fn end_at(&mut self, state: &[u8]) -> bool {
        let mut snapped = false;
        for part in &mut self.0 {
            let state = part.of(state);
            if part.layout.is_discontinuous(part.display.path.newest(), state) {
                part.display.path.stand_still(state);
                snapped |= part.display.snap();
            } else {
                part.display.path.end_at(&part.layout, state);
            }
        }
        snapped
    }

    pub fn copy_newest(&self, state: &mut [u8]) {
        for part in &self.0 {
            state[part.bytes.clone()].copy_from_slice(part.display.path.newest());
        }
    }

    pub fn draw(&mut self, tick: i64, fraction: f64) {
        self.0.iter_mut().for_each(|part| part.display.draw(&part.layout, tick, fraction));
    }

    pub fn sample(&self, state: &mut [u8]) -> Option<Drawn> {
        for part in &self.0 {
            part.display.sample(&part.layout, &mut state[part.bytes.clone()]);
        }
        self.drawn()
    }

    pub fn add_error(&self, state: &mut [u8]) {
        for part in &self.0 {
            part.display.add_error(&part.layout, &mut state[part.bytes.clone()]);
        }
    }
}
