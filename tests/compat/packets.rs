//! One scripted game, in which every packet is swapped for the stored one before it is read.

use tickline::clock::{Clock, ClockConfig, Echo, Feed, Frame, LogEvent, View};
use tickline::input::{InputClient, InputConfig, InputField, InputServer, InputSource};
use tickline::motion::{GameTime, Mover, Train, Trip};
use tickline::{Result, TickRange, TickRate};

const INPUT_SIZE: usize = 70;
const FIELDS: [InputField; 2] =
    [InputField::Held { offset: 1, mask: 0x0F }, InputField::Aim { offset: 60, size: 8 }];
const FIRST_TICK: i64 = 6_000_000;
const ONE_WAY: f64 = 0.004;

/// Lines of `kind hex`: those that this version writes, and those to deliver in their place.
#[derive(Default)]
struct Wire {
    written: String,
    stored: Option<std::vec::IntoIter<String>>,
}

impl Wire {
    fn carry(&mut self, kind: &str, bytes: &[u8]) -> Vec<u8> {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        self.written += &format!("{kind} {hex}\n");
        let Some(stored) = &mut self.stored else { return bytes.to_vec() };
        let line = stored.next().unwrap();
        let hex = line.strip_prefix(kind).unwrap().trim();
        (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
            .collect()
    }

    fn send(&mut self, kind: &str, write: impl FnOnce(&mut [u8]) -> Result<usize>) -> Vec<u8> {
        let mut packet = [0; 1200];
        let len = write(&mut packet).unwrap();
        self.carry(kind, &packet[..len])
    }
}

fn rate() -> TickRate {
    TickRate::new(60_000, 1001).unwrap()
}

fn input_of(tick: i64) -> [u8; INPUT_SIZE] {
    std::array::from_fn(|at| if at % 9 == 0 { (tick / (1 + at as i64 / 9)) as u8 } else { 0 })
}

/// Stamps on ticks, and every fifth time between them; every seventh view is starved.
fn view_of(tick: i64) -> View {
    let from = (tick - 9) / 3 * 3;
    let off_tick = if tick % 5 == 0 { 0.001_234_5 } else { 0.0 };
    let from_time = rate().time_of(from) + off_tick;
    let render_time = from_time + if tick % 7 == 0 { 0.08 } else { 0.012_345 };
    View { render_time, from_time, to_time: rate().time_of(from + 3) }
}

/// The last echo or pong that `clock` took in since this was last asked.
fn last_heard(clock: &mut Clock) -> Echo {
    let mut text = [0; 4096];
    let len = clock.read_log(&mut text).unwrap().len;
    match str::from_utf8(&text[..len]).unwrap().lines().last().unwrap().parse().unwrap() {
        LogEvent::Echo { echo, .. } | LogEvent::Pong { echo, .. } => echo,
        other => panic!("{other} is no echo"),
    }
}

#[track_caller]
fn assert_near<const N: usize>(got: [f64; N], expected: [f64; N]) {
    assert!(
        got.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2e-6),
        "{got:?} is not {expected:?}"
    );
}

fn play_inputs_and_pings(wire: &mut Wire) -> Result<()> {
    let start = rate().time_of(FIRST_TICK - 4);
    let (mut client_config, mut server_config) = (ClockConfig::default(), ClockConfig::authority());
    (client_config.tick_rate, client_config.log_capacity) = (Some(rate()), 4096);
    (server_config.tick_rate, server_config.session, server_config.start_time) =
        (Some(rate()), 0xC0DE_1234, start);
    let (mut client_clock, mut server_clock) =
        (Clock::new(&client_config)?, Clock::new(&server_config)?);
    let mut client = InputClient::new(&InputConfig::default(), INPUT_SIZE, &FIELDS)?;
    let mut server = InputServer::new(&InputConfig::default(), INPUT_SIZE, &FIELDS)?;
    server_clock.advance(0.0)?;

    let ticks = FIRST_TICK..FIRST_TICK + 36;
    for (step, tick) in (0..).zip(ticks.clone()) {
        let now = rate().time_of(step);
        let (arrived, sent) = (now + ONE_WAY, now + ONE_WAY + 0.003);
        let mut frame = Frame::default();
        (frame.started, frame.view) = (true, view_of(tick));
        frame.input_ticks = TickRange { first: tick, count: 1 };
        client.offer(&frame, &input_of(tick))?;
        let inputs = wire.send("inputs", |packet| client.pack(&client_clock, now, packet));
        server.receive(&server_clock, arrived, &inputs)?;

        if step % 4 == 3 {
            let ack = wire.send("ack", |packet| server.pack(&server_clock, sent, packet));
            client.receive(&mut client_clock, sent + ONE_WAY, &ack)?;
            assert_eq!((client_clock.session(), client.stats().unacknowledged), (0xC0DE_1234, 0));
        } else if step % 12 == 5 {
            let ping = wire.send("ping", |packet| client_clock.write_ping(now, packet));
            let pong =
                wire.send("pong", |packet| server_clock.write_pong(arrived, sent, &ping, packet));
            assert_eq!(client_clock.feed_pong(sent + ONE_WAY, &pong)?, Feed::Accepted);
        } else {
            continue;
        }
        let echo = last_heard(&mut client_clock);
        assert_near([echo.left, echo.arrived, echo.sent], [now, start + arrived, start + sent]);
    }

    for tick in ticks {
        let mut input = [0; INPUT_SIZE];
        let (info, view) = (server.take(&server_clock, tick, &mut input)?, view_of(tick));
        assert_eq!((input, info.source), (input_of(tick), InputSource::Player));
        assert_eq!((info.view.from_time, info.view.to_time), (view.from_time, view.to_time));
        assert_near([info.view.render_time], [view.render_time]);
    }
    Ok(())
}

fn play_motion(wire: &mut Wire) -> Result<()> {
    let mut door = Mover::new(2.0)?;
    door.send(&Trip::default(), 9.0, 10.0, 6.0)?;
    let door = Mover::from_bytes(&wire.carry("mover", &door.to_bytes()))?;
    // A quarter of the way through a smoothstep is 5/32.
    assert_near([door.sample(11.0)?.value, door.sample(14.0)?.value], [2.625, 6.0]);

    let mut train = Train::new(0.0, 100.0, 20.0)?;
    train.brake(9.0, 10.0, 2.0)?;
    let train = Train::from_bytes(&wire.carry("train", &train.to_bytes()))?;
    assert_near([train.sample(15.0)?.value, train.sample(30.0)?.value], [375.0, 400.0]);

    let mut game = GameTime::new(0.0, 50.0, 2.0)?;
    game.set_speed(9.0, 10.0, 0.5)?;
    let game = GameTime::from_bytes(&wire.carry("game_time", &game.to_bytes()))?;
    assert_near([game.sample(9.5)?.0, game.sample(14.0)?.0], [69.0, 72.0]);
    Ok(())
}

fn play(mut wire: Wire) -> String {
    play_inputs_and_pings(&mut wire).unwrap();
    play_motion(&mut wire).unwrap();
    assert_eq!(wire.stored.and_then(|mut rest| rest.next()), None);
    wire.written
}

#[test]
fn packets_of_version_1_are_read_whole_and_written_alike() {
    let stored = crate::stored("v1/packets.txt", || play(Wire::default()));
    let lines: Vec<_> = stored.lines().map(String::from).collect();
    assert_eq!(play(Wire { written: String::new(), stored: Some(lines.into_iter()) }), stored);
}
