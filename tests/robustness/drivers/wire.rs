//! The readers of bytes from the network, with nothing around them, so that a fuzzer gets deep.
//! Each record of the input edits one genuine packet, and zeros leave it as it was.

use tickline::Result;
use tickline::clock::{Clock, ClockConfig};
use tickline::ffi::tl_frame;
use tickline::input::{DeltaKind, InputClient, InputConfig, InputField, InputServer};
use tickline::motion::{Blend, GameTime, Mover, Sample, Train, Trip};

use super::dice::Dice;
use super::world::assert_goes_on;

/// More than one block of 64 bytes.
const INPUT_SIZE: usize = 72;
const FIELDS: [InputField; 4] = [
    InputField::Delta { offset: 0, kind: DeltaKind::F32, count: 2 },
    InputField::Held { offset: 8, mask: 0x0F },
    InputField::Press { offset: 8, mask: 0xF0 },
    InputField::Aim { offset: 64, size: 8 },
];

/// When motion is sampled, in seconds after it was received.
const LATER: [f64; 4] = [0.0, 0.15, 5.0, 1e6];

type Reader = fn(&mut Ends, &mut Dice) -> Result<()>;

pub const READERS: [(&str, Reader); 7] = [
    ("inputs", Ends::inputs),
    ("acknowledgement", Ends::acknowledgement),
    ("ping", Ends::ping),
    ("pong", Ends::pong),
    ("mover", Ends::mover),
    ("train", Ends::train),
    ("game time", Ends::game_time),
];

/// Plays until the bytes run out, and tells `note` of each reader and whether it took its packet.
pub fn read_edited(bytes: &[u8], mut note: impl FnMut(&'static str, bool)) {
    let (mut dice, mut ends) = (Dice::new(bytes), Ends::new().unwrap());
    while !dice.is_spent() {
        ends.step(dice.byte()).unwrap();
        let (name, reader) = dice.pick(&READERS);
        note(name, reader(&mut ends, &mut dice).is_ok());
    }
}

pub fn edited(genuine: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut packet = genuine.to_vec();
    for _ in 0..dice.below(4) {
        let (at, len) = (dice.below(512) % (packet.len() + 1), 1 + dice.below(8));
        match dice.below(8) {
            0..5 => packet[at..].iter_mut().take(len).for_each(|byte| *byte ^= dice.byte()),
            5 => drop(packet.splice(at..at, (0..len).map(|_| dice.byte()))),
            6 => drop(packet.drain(at..packet.len().min(at + len))),
            _ => dice.damage(&mut packet, false),
        }
    }
    packet
}

fn assert_finite(sample: Result<Sample>) {
    let sample = sample.unwrap();
    assert!(sample.value.is_finite() && sample.velocity.is_finite(), "{sample:?}");
}

pub struct Ends {
    now: f64,
    authority: Clock,
    clock: Clock,
    server: InputServer,
    client: InputClient,
    frame: tl_frame,
    mover: (Mover, Blend),
    train: (Train, Blend),
    game_time: (GameTime, Blend),
}

impl Ends {
    fn new() -> Result<Self> {
        let (mut config, mut authority) = (InputConfig::default(), ClockConfig::authority());
        (config.history, authority.session) = (16, 7);
        Ok(Self {
            now: 0.0,
            authority: Clock::new(&authority)?,
            clock: Clock::new(&ClockConfig::default())?,
            server: InputServer::new(&config, INPUT_SIZE, &FIELDS)?,
            client: InputClient::new(&config, INPUT_SIZE, &FIELDS)?,
            frame: tl_frame::default(),
            mover: (Mover::new(0.0)?, Blend::default()),
            train: (Train::new(0.0, 0.0, 1.0)?, Blend::default()),
            game_time: (GameTime::new(0.0, 0.0, 1.0)?, Blend::default()),
        })
    }

    /// A frame at both ends, which no packet may have made impossible.
    fn step(&mut self, buttons: u8) -> Result<()> {
        self.now += 0.04;
        let (served, mut input) = (self.authority.advance(self.now)?, [0; INPUT_SIZE]);
        for tick in served.ticks {
            self.server.take(&self.authority, tick, &mut input)?;
            let deltas: [f32; 2] = bytemuck::pod_read_unaligned(&input[..8]);
            assert!(deltas.iter().all(|delta| delta.is_finite()), "{deltas:?}");
        }
        self.clock.feed_snapshot(self.now, served.server_time, false)?;
        let frame = self.clock.advance(self.now)?;
        assert_goes_on(&std::mem::replace(&mut self.frame, frame.into()), &frame.into());
        input[..8].fill(0);
        input[8..].fill(buttons);
        self.client.offer(&frame, &input)
    }

    fn inputs(&mut self, dice: &mut Dice) -> Result<()> {
        let mut packet = [0; 400];
        let len = self.client.pack(&self.clock, self.now, &mut packet).unwrap();
        let before = self.server.stats();
        let result = self.server.receive(&self.authority, self.now, &edited(&packet[..len], dice));
        assert!(result.is_ok() || self.server.stats() == before);
        result.map(drop)
    }

    fn acknowledgement(&mut self, dice: &mut Dice) -> Result<()> {
        let mut packet = [0; 400];
        let len = self.server.pack(&self.authority, self.now, &mut packet).unwrap();
        let before = (self.client.stats(), self.clock.stats());
        let result = self.client.receive(&mut self.clock, self.now, &edited(&packet[..len], dice));
        assert!(result.is_ok() || (self.client.stats(), self.clock.stats()) == before);
        result.map(drop)
    }

    fn ping(&mut self, dice: &mut Dice) -> Result<()> {
        let (mut ping, mut pong) = ([0; 64], [0; 64]);
        let len = self.clock.write_ping(self.now, &mut ping).unwrap();
        let ping = edited(&ping[..len], dice);
        let len = self.authority.write_pong(self.now, self.now, &ping, &mut pong)?;
        self.clock.feed_pong(self.now, &pong[..len]).map(drop)
    }

    fn pong(&mut self, dice: &mut Dice) -> Result<()> {
        let (mut ping, mut pong) = ([0; 64], [0; 64]);
        let len = self.clock.write_ping(self.now, &mut ping).unwrap();
        let len = self.authority.write_pong(self.now, self.now, &ping[..len], &mut pong)?;
        let before = self.clock.stats();
        let result = self.clock.feed_pong(self.now, &edited(&pong[..len], dice));
        assert!(result.is_ok() || self.clock.stats() == before);
        result.map(drop)
    }

    fn mover(&mut self, dice: &mut Dice) -> Result<()> {
        let (now, (held, blend)) = (self.now, &mut self.mover);
        let mut sent = *held;
        sent.send(&Trip::default(), now, now + 0.1, dice.byte().into())?;
        held.receive(blend, &Mover::from_bytes(&edited(&sent.to_bytes(), dice))?, now, 0.2)?;
        LATER.iter().for_each(|later| assert_finite(held.sample_blended(blend, now + later)));
        Ok(())
    }

    fn train(&mut self, dice: &mut Dice) -> Result<()> {
        let (now, (held, blend)) = (self.now, &mut self.train);
        let mut sent = *held;
        sent.stop_at(now, now + 0.1, dice.byte().into(), 10.0, 2.0, 3.0)?;
        held.receive(blend, &Train::from_bytes(&edited(&sent.to_bytes(), dice))?, now, 0.2)?;
        LATER.iter().for_each(|later| assert_finite(held.sample_blended(blend, now + later)));
        Ok(())
    }

    fn game_time(&mut self, dice: &mut Dice) -> Result<()> {
        let (now, (held, blend)) = (self.now, &mut self.game_time);
        let mut sent = *held;
        sent.set_speed(now, now + 0.1, f64::from(dice.byte()) / 64.0)?;
        held.receive(blend, &GameTime::from_bytes(&edited(&sent.to_bytes(), dice))?, now, 0.2)?;
        for later in LATER {
            let (time, speed) = held.sample_blended(blend, now + later).unwrap();
            assert!(time.is_finite() && speed.is_finite(), "{time} at {speed}");
        }
        Ok(())
    }
}
