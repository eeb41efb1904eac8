//! The predictor handle.

use std::ffi::c_void;

use super::config::{config_of, mode_of, role_of, tl_predictor_config};
use super::report::*;
use crate::Result;
use crate::ffi::boundary::{
    Checked, Out, SizedOut, Table, Tag, bytes, bytes_mut, call, read_config, read_sized,
};
use crate::ffi::frame::tl_frame;
use crate::ffi::input::{INPUT_CLIENTS, tl_input_client};
use crate::ffi::layout::{LAYOUTS, tl_layout};
use crate::ffi::status::TL_OK;
use crate::predict::{Predictor, Verdict};

/// The predicted states of one entity, or of several in one payload. Each frame, call
/// `tl_predictor_update`, simulate and record the ticks that it gives, then sample.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_predictor {
    pub id: u64,
}

/// cbindgen:ignore
static PREDICTORS: Table<Predictor> = Table::new(Tag::Predictor, "predictor");

fn change(
    predictor: tl_predictor,
    body: impl FnOnce(&mut Predictor) -> Result<()>,
) -> Checked<i32> {
    body(&mut *PREDICTORS.locked(predictor.id)?)?;
    Ok(TL_OK)
}

/// Creates a predictor of states of `layout`, whose tolerances and snap distances it follows. A
/// null `config` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_create(
    config: *const tl_predictor_config,
    layout: tl_layout,
    predictor: *mut tl_predictor,
) -> i32 {
    call(|| {
        let predictor = unsafe { Out::required("predictor", predictor) }?;
        let config = config_of(unsafe { read_config("config", config) }?)?;
        let created = Predictor::new(&config, &*LAYOUTS.shared(layout.id)?)?;
        predictor.set(tl_predictor { id: PREDICTORS.insert(created)? });
        Ok(TL_OK)
    })
}

/// Begins a new part of the state at byte `offset`. Each part is drawn by itself, so a key or a snap
/// in one neither holds nor snaps the others; all still roll back together. It allocates and forgets
/// every state, so call it while setting up.
#[unsafe(no_mangle)]
pub extern "C" fn tl_predictor_split_at(predictor: tl_predictor, offset: u32) -> i32 {
    call(|| change(predictor, |predictor| predictor.split_at(offset as usize)))
}

/// Destroys a predictor. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_predictor_destroy(predictor: tl_predictor) -> i32 {
    call(|| PREDICTORS.remove(predictor.id).map(|()| TL_OK))
}

/// Forgets every state and the statistics. The role and the modes stay.
#[unsafe(no_mangle)]
pub extern "C" fn tl_predictor_clear(predictor: tl_predictor) -> i32 {
    call(|| {
        change(predictor, |predictor| {
            predictor.clear();
            Ok(())
        })
    })
}

/// Changes the role, and so the mode, from the next update on. The difference fades.
#[unsafe(no_mangle)]
pub extern "C" fn tl_predictor_set_role(predictor: tl_predictor, role: u32) -> i32 {
    call(|| change(predictor, |predictor| role_of(role).map(|role| predictor.set_role(role))))
}

/// Changes the `TL_RENDER_` mode of a role from the next update on. The difference fades.
#[unsafe(no_mangle)]
pub extern "C" fn tl_predictor_set_mode(predictor: tl_predictor, role: u32, mode: u32) -> i32 {
    call(|| {
        change(predictor, |predictor| {
            predictor.set_mode(role_of(role)?, mode_of("mode", mode)?);
            Ok(())
        })
    })
}

/// Compares the server's `state` after `tick` with the prediction; call it as states arrive. It
/// answers `TL_PREDICTION_AGREED`, `_ROLL_BACK`, `_OUT_OF_ORDER`, `_TOO_OLD` or `_AHEAD`. The next
/// update does the rolling back, so the answer needs no action. `correction` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_reconcile(
    predictor: tl_predictor,
    tick: i64,
    state: *const c_void,
    state_size: u32,
    correction: *mut tl_correction,
) -> i32 {
    call(|| {
        let state = unsafe { bytes("state", state, state_size) }?;
        let correction = unsafe { SizedOut::optional("correction", correction) }?;
        let verdict = PREDICTORS.locked(predictor.id)?.reconcile(tick, state)?;
        let (status, found) = match verdict {
            Verdict::Agreed => (TL_PREDICTION_AGREED, None),
            Verdict::RollBack(found) => (TL_PREDICTION_ROLL_BACK, Some(found.into())),
            Verdict::OutOfOrder => (TL_PREDICTION_OUT_OF_ORDER, None),
            Verdict::TooOld => (TL_PREDICTION_TOO_OLD, None),
            Verdict::Ahead => (TL_PREDICTION_AHEAD, None),
        };
        correction.set(found.unwrap_or_default());
        Ok(status)
    })
}

/// Begins a frame: fades the visible error and gives the ticks to simulate and record. `state` is
/// the game's own, and is overwritten only when the answer is `TL_PREDICTION_ROLL_BACK`. The answer
/// is `TL_PREDICTION_WAITING`, with no ticks, until the frame has started and there is a state to go
/// on from. A frame of a new generation forgets every state. A host may pass null for `steps`.
/// A frame from a clock of another tick rate gives `TL_ERROR_MISMATCH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_update(
    predictor: tl_predictor,
    frame: *const tl_frame,
    state: *mut c_void,
    state_size: u32,
    steps: *mut tl_steps,
) -> i32 {
    call(|| {
        let frame = unsafe { read_sized("frame", frame) }?.into();
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        let steps = unsafe { SizedOut::optional("steps", steps) }?;
        let due = PREDICTORS.locked(predictor.id)?.update(&frame, state)?;
        steps.set(due.unwrap_or_default().into());
        Ok(match due {
            None => TL_PREDICTION_WAITING,
            Some(due) if due.rolled_back => TL_PREDICTION_ROLL_BACK,
            Some(_) => TL_OK,
        })
    })
}

/// Records the state after simulating `tick`. Recording a tick again forgets the later ones, and
/// the difference fades. Ticks that were left out keep the state before them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_record(
    predictor: tl_predictor,
    tick: i64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes("state", state, state_size) }?;
        change(predictor, |predictor| predictor.record(tick, state))
    })
}

/// Records a point inside `tick`, such as a bounce, for the drawn path to go through. Call it while
/// simulating that tick, and again when re-simulating it. `fraction` runs from 0 at the tick before
/// to 1 at `tick`, and must not fall from one point to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_record_point(
    predictor: tl_predictor,
    tick: i64,
    fraction: f64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes("state", state, state_size) }?;
        change(predictor, |predictor| predictor.record_point(tick, fraction, state))
    })
}

/// Copies the recorded state of `tick`, or fails with `TL_ERROR_NOT_FOUND`. With it, entities that
/// agreed can be rolled back along with one that did not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_get_state(
    predictor: tl_predictor,
    tick: i64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        PREDICTORS.shared(predictor.id)?.state_at(tick, state)?;
        Ok(TL_OK)
    })
}

/// Writes the state to draw, once this frame's ticks are recorded; until then, the last frame's. In
/// `TL_RENDER_PREDICT` it is extrapolated, for a partial step to improve on. With nothing to draw
/// yet, it answers `TL_PREDICTION_WAITING` and writes nothing. `drawn` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_sample(
    predictor: tl_predictor,
    state: *mut c_void,
    state_size: u32,
    drawn: *mut tl_drawn,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        let drawn = unsafe { SizedOut::optional("drawn", drawn) }?;
        let sampled = PREDICTORS.shared(predictor.id)?.sample(state)?;
        let Some(sampled) = sampled else { return Ok(TL_PREDICTION_WAITING) };
        drawn.set(sampled.into());
        Ok(TL_OK)
    })
}

/// In `TL_RENDER_PREDICT`, writes the last fixed state, the input that the next tick is going to
/// get and the seconds since the last one, and answers `TL_PREDICTION_PARTIAL_STEP`. In other modes,
/// or under 50 microseconds, it answers `TL_OK` and writes nothing: the sample stands. For an entity
/// that nobody here steers, pass a null `inputs` handle; `input` is then not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_begin_partial(
    predictor: tl_predictor,
    inputs: tl_input_client,
    state: *mut c_void,
    state_size: u32,
    input: *mut c_void,
    input_size: u32,
    seconds: *mut f64,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        let seconds = unsafe { Out::required("seconds", seconds) }?;
        let predictor = PREDICTORS.shared(predictor.id)?;
        let step = if inputs.id == 0 {
            predictor.begin_partial(state, None)?
        } else {
            let input = unsafe { bytes_mut("input", input, input_size) }?;
            predictor.begin_partial(state, Some((&*INPUT_CLIENTS.shared(inputs.id)?, input)))?
        };
        let Some(step) = step else { return Ok(TL_OK) };
        seconds.set(step);
        Ok(TL_PREDICTION_PARTIAL_STEP)
    })
}

/// Adds the fading error to the result of a partial step, which is then ready to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_end_partial(
    predictor: tl_predictor,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        PREDICTORS.shared(predictor.id)?.end_partial(state)?;
        Ok(TL_OK)
    })
}

/// The totals so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_get_stats(
    predictor: tl_predictor,
    stats: *mut tl_predictor_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(PREDICTORS.shared(predictor.id)?.stats().into());
        Ok(TL_OK)
    })
}
