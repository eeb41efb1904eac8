//! A small game around one predictor: a body that runs along x and may bounce on a jump pad.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use tickline::clock::Frame;
use tickline::layout::{Field, FieldKind, Layout};
use tickline::predict::{Drawn, Predictor, PredictorConfig, RenderMode, Steps, Verdict};
use tickline::{TickRange, TickRate};

pub const RATE: TickRate = TickRate::DEFAULT;
pub const TICK: f64 = 1.0 / 60.0;
pub const SPEED: f64 = 6.0;
pub const TOLERANCE: f64 = 0.01;
pub const SNAP_DISTANCE: f64 = 5.0;
pub const HALF_LIFE: f64 = 0.1;
pub const MODES: [RenderMode; 3] =
    [RenderMode::Interpolate, RenderMode::Extrapolate, RenderMode::Predict];

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Body {
    pub x: f64,
    /// The jump pad is at height 0.
    pub height: f64,
    pub speed: f64,
    pub climb: f64,
    pub rotation: [f64; 4],
    pub teleports: u32,
    pub ammo: u32,
}

impl Body {
    /// Where an undisturbed runner is after `tick`.
    pub fn at(tick: i64) -> Self {
        let x = SPEED * RATE.time_of(tick);
        Self { x, height: 1.0, speed: SPEED, rotation: [0.0, 0.0, 0.0, 1.0], ..Self::zeroed() }
    }

    pub fn shoved(self, by: f64) -> Self {
        Self { x: self.x + by, ..self }
    }

    /// Moves on, and gives the part of the step at which it hit the pad, and the body just then.
    pub fn step(&mut self, seconds: f64) -> Option<(f64, Self)> {
        let until_pad =
            Some(self.height / -self.climb).filter(|t| self.climb < 0.0 && *t < seconds);
        let bounce = until_pad.map(|until| {
            self.glide(until);
            (self.height, self.climb) = (0.0, -self.climb);
            (until / seconds, *self)
        });
        self.glide(seconds - until_pad.unwrap_or(0.0));
        bounce
    }

    fn glide(&mut self, seconds: f64) {
        self.x += self.speed * seconds;
        self.height += self.climb * seconds;
    }
}

pub fn layout() -> Layout {
    let position = Field::new(offset_of!(Body, x), FieldKind::F64, 2);
    let fields = [
        position.with_tolerance(TOLERANCE).with_snap_distance(SNAP_DISTANCE),
        Field::new(offset_of!(Body, speed), FieldKind::F64, 2).with_tolerance(0.1),
        Field::new(offset_of!(Body, rotation), FieldKind::QuatF64, 1).with_tolerance(0.001),
        Field::new(offset_of!(Body, teleports), FieldKind::U32, 1).as_key(),
    ];
    Layout::new(size_of::<Body>(), &fields).unwrap()
}

pub fn config(mode: RenderMode) -> PredictorConfig {
    let mut config = PredictorConfig::default();
    config.input_authority_mode = mode;
    config
}

pub struct Rig {
    pub predictor: Predictor,
    pub body: Body,
    pub frame: Frame,
    pub steps: Option<Steps>,
    pub records_bounces: bool,
}

impl Rig {
    /// A predictor with no state, and a clock whose first tick is 1.
    pub fn empty(config: &PredictorConfig) -> Self {
        let mut frame = Frame::default();
        (frame.started, frame.ticks) = (true, TickRange { first: 1, count: 0 });
        let predictor = Predictor::new(config, &layout()).unwrap();
        Self { predictor, body: Body::at(0), frame, steps: None, records_bounces: true }
    }

    pub fn starting_as(body: Body, config: &PredictorConfig) -> Self {
        let mut rig = Self { body, ..Self::empty(config) };
        rig.predictor.record(0, bytes_of(&body)).unwrap();
        rig
    }

    /// A runner that has been drawn half a tick after tick 30.
    pub fn running(mode: RenderMode) -> Self {
        let mut rig = Self::starting_as(Body::at(0), &config(mode));
        rig.play(30.5 * TICK);
        rig
    }

    pub fn hear(&mut self, tick: i64, body: Body) -> Verdict {
        self.predictor.reconcile(tick, bytes_of(&body)).unwrap()
    }

    /// Moves the clock to `time`, with at most `max_ticks` due and the rest skipped.
    pub fn wind(&mut self, time: f64, max_ticks: i64) {
        let frame = &mut self.frame;
        let (next, due) = (frame.ticks.into_iter().end, RATE.tick_at(time));
        let first = next.max(due + 1 - max_ticks);
        (frame.local_time, frame.predicted_time) = (time, time);
        frame.ticks = TickRange { first, count: (due + 1 - first) as u32 };
        frame.input_ticks = frame.ticks;
        frame.skipped_ticks = (first - next) as u64;
        frame.tick_fraction = ((time - RATE.time_of(due)) / TICK).min(1.0);
    }

    pub fn simulate(&mut self) {
        self.steps = self.predictor.update(&self.frame, bytes_of_mut(&mut self.body)).unwrap();
        self.run(self.steps.unwrap_or_default().ticks);
    }

    pub fn run(&mut self, ticks: TickRange) {
        for tick in ticks {
            if let Some((fraction, at_pad)) = self.body.step(TICK).filter(|_| self.records_bounces)
            {
                self.predictor.record_point(tick, fraction, bytes_of(&at_pad)).unwrap();
            }
            self.predictor.record(tick, bytes_of(&self.body)).unwrap();
        }
    }

    pub fn draw(&self) -> Option<(Body, Drawn)> {
        let mut shown = Body::zeroed();
        let drawn = self.predictor.sample(bytes_of_mut(&mut shown)).unwrap()?;
        if let Some(seconds) = self.predictor.begin_partial(bytes_of_mut(&mut shown), None).unwrap()
        {
            shown.step(seconds);
            self.predictor.end_partial(bytes_of_mut(&mut shown)).unwrap();
        }
        Some((shown, drawn))
    }

    /// A whole frame at `time`.
    pub fn play(&mut self, time: f64) -> (Body, Drawn) {
        self.wind(time, i64::from(u32::MAX));
        self.simulate();
        self.draw().unwrap()
    }

    pub fn play_on(&mut self, seconds: f64) -> (Body, Drawn) {
        self.play(self.frame.local_time + seconds)
    }

    /// How far the next frame draws the body from where an undisturbed runner would be.
    pub fn lead_after(&mut self, seconds: f64) -> f64 {
        let (shown, drawn) = self.play_on(seconds);
        shown.x - SPEED * drawn.time
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-9, "{value} is not {expected}");
}
