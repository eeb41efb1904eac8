use bytemuck::{bytes_of, bytes_of_mut};
use tickline::MAX_TIME;
use tickline::clock::{DelayPolicy, Span, View};
use tickline::snapshot::{
    EntityConfig, Interpolator, InterpolatorConfig, Pushed, State, Stream, StreamConfig,
};

use crate::rig::*;

fn stream() -> Stream {
    Stream::new(&StreamConfig::default(), &layout_with(X.with_extrapolation())).unwrap()
}

fn sample(stream: &mut Stream, now: f64) -> (State, f64) {
    let mut body = at(-1.0);
    (stream.sample(now, bytes_of_mut(&mut body)).unwrap(), body.x)
}

/// Ten seconds at 60 frames a second over a bad link. The position is the time of sending.
fn play(
    stream: &mut Stream,
    stamp: impl Fn(f64) -> f64,
    mut each_frame: impl FnMut(&mut Stream, f64),
) {
    let (mut link, mut packet) = (bad_link(1, 0.04), [0; 8]);
    for frame in 0..600 {
        let now = f64::from(frame) / 60.0;
        if frame % 3 == 0 {
            link.send(now, &packet).unwrap();
        }
        while let Some(got) = link.receive(now, &mut packet).unwrap() {
            stream.push(got.arrived, stamp(got.sent), false, bytes_of(&at(got.sent))).unwrap();
        }
        each_frame(stream, now);
    }
}

#[test]
fn create_push_and_sample_give_smooth_motion_over_a_bad_link() {
    let (mut last, mut interpolated) = (0.0, 0);
    let check = |stream: &mut Stream, now| {
        let (state, x) = sample(stream, now);
        if now > 2.0 {
            assert!((0.0..1.5).contains(&((x - last) * 60.0)), "from {last} to {x}");
            assert!((0.04..0.3).contains(&(now - x)));
            interpolated += u32::from(state == State::Interpolating);
        }
        last = x;
    };
    play(&mut stream(), |sent| sent + 86_400.0, check);
    assert!(interpolated > 440, "{interpolated}");
}

#[test]
fn a_stream_moves_again_after_its_sender_restarts() {
    let mut stream = stream();
    let check = |stream: &mut Stream, now| {
        let x = sample(stream, now).1;
        assert!(now < 6.0 || now - x < 0.3);
    };
    play(&mut stream, |sent| if sent < 5.0 { sent + 3600.0 } else { sent - 5.0 }, check);
    assert_eq!(stream.stats().resets, 1);
}

#[test]
fn a_wildly_wrong_stamp_changes_no_sample() {
    let [wronged, spared] = [true, false].map(|is_wronged| {
        let mut samples = Vec::new();
        let record = |stream: &mut Stream, now| {
            if is_wronged && now == 5.0 {
                assert_eq!(stream.push(now, 1e6, false, bytes_of(&at(1e6))), Ok(Pushed::Rejected));
            }
            samples.push(sample(stream, now));
        };
        play(&mut stream(), |sent| sent, record);
        samples
    });
    assert_eq!(wronged, spared);
}

#[test]
fn a_refused_snapshot_does_not_start_the_clock_and_a_cleared_stream_starts_afresh() {
    let mut stream = stream();
    assert!(stream.push(9.0, 0.0, false, bytes_of(&at(f64::NAN))).is_err());
    assert_eq!(sample(&mut stream, 9.0), (State::Absent, -1.0));
    assert!(!stream.clock().frame().started);
    for start in [10.0, 0.0] {
        stream.push(start, start, false, bytes_of(&at(start))).unwrap();
        assert_eq!(sample(&mut stream, start).1, start);
        assert_eq!(sample(&mut stream, start + 5.0), (State::Stale, start));
        stream.clear();
    }
}

#[test]
fn a_stream_draws_exactly_what_an_interpolator_would() {
    let (mut stream, mut config) = (stream(), InterpolatorConfig::default());
    config.max_lead = 2.0 * MAX_TIME;
    let mut interpolator = Interpolator::new(&config, stream.layout()).unwrap();
    interpolator.add(0, &EntityConfig::default()).unwrap();
    let (mut link, mut packet) = (bad_link(2, 0.04), [0; 8]);
    for frame in 0..6000 {
        let now = f64::from(frame) / 100.0;
        // It rests or falls silent for 0.4 s in every 3 s, and restarts half way.
        if frame % 5 == 0 && frame % 300 <= 260 {
            link.send(now, &packet).unwrap();
        }
        while let Some(got) = link.receive(now, &mut packet).unwrap() {
            let (body, resets) = (at(got.sent.sin()), stream.clock().stats().resets);
            let time = got.sent + if got.sent < 31.0 { 3600.0 } else { 0.0 };
            let resting = (got.sent % 6.0 - 2.6).abs() < 0.01;
            let pushed = stream.push(got.arrived, time, resting, bytes_of(&body)).unwrap();
            if stream.clock().stats().resets > resets {
                interpolator.reset_clock(0).unwrap();
            }
            if pushed != Pushed::Rejected {
                assert_eq!(interpolator.push(0, time, resting, bytes_of(&body)), Ok(pushed));
            }
        }
        let (drawn, mut expected) = (sample(&mut stream, now), at(-1.0));
        interpolator.advance(&[stream.clock().frame()]).unwrap();
        let state = interpolator.sample(0, bytes_of_mut(&mut expected)).unwrap();
        assert_eq!(drawn, (state, expected.x), "at {now}");
        assert_eq!(stream.bracket(), interpolator.bracket(0));
    }
    assert!(stream.stats().resets == 1 && stream.stats().fades > 0);
}

#[test]
fn the_view_of_a_stream_brackets_its_render_time_under_a_long_delay() {
    let mut stream = stream();
    stream.set_policy(DelayPolicy::fixed(Span::Seconds(1.0))).unwrap();
    let check = |stream: &mut Stream, now| {
        sample(stream, now);
        let View { render_time, from_time, to_time } = stream.clock().frame().view;
        let is_near = (from_time..=to_time).contains(&render_time) && to_time - from_time < 0.5;
        assert!(now < 3.0 || is_near, "{from_time} {render_time} {to_time}");
    };
    play(&mut stream, |sent| sent, check);
}
