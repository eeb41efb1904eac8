//! A game that wires the parts together as the manual shows.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, pod_read_unaligned};
use tickline::TickRate;
use tickline::clock::{Clock, ClockConfig, ClockStats, Feed, Frame};
use tickline::input::{InputClient, InputConfig, InputServer, InputSource};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::predict::{Predictor, PredictorConfig};
use tickline::rewind::{Body, Claim, Pose, Rewind, RewindConfig};
use tickline::snapshot::{EntityConfig, Interpolator, InterpolatorConfig, State};

use crate::netcode::{Netcode, Outcome, Picture, Send, forged_view};
use crate::scenario::Scenario;

/// The start of a state packet. An acknowledgement follows.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Heading {
    tick: i64,
    player: f64,
    index: u64,
}

struct Server {
    clock: Clock,
    inputs: InputServer,
    rewind: Rewind,
    player: f64,
}

pub struct Parts {
    scenario: Scenario,
    rate: TickRate,
    server: Server,
    clock: Clock,
    inputs: InputClient,
    interpolator: Interpolator,
    predictor: Predictor,
    player: f64,
}

fn clock(scenario: &Scenario, mut config: ClockConfig) -> Clock {
    config.tick_rate = TickRate::new(scenario.tick_rate, 1).ok();
    Clock::new(&config).unwrap()
}

fn server(scenario: &Scenario, start_time: f64, session: u32) -> Server {
    let (mut config, mut rewind) = (ClockConfig::authority(), RewindConfig::default());
    (config.start_time, config.session) = (start_time, session);
    (rewind.max_entities, rewind.max_hitboxes) = (1, 0);
    let clock = clock(scenario, config);
    Server {
        inputs: InputServer::new(&InputConfig::default(), 1, &[]).unwrap(),
        rewind: Rewind::new(&rewind, &clock).unwrap(),
        player: 0.0,
        clock,
    }
}

impl Server {
    fn run_tick(&mut self, rate: TickRate, tick: i64) -> Outcome {
        let (mut input, time) = ([0], rate.time_of(tick));
        let info = self.inputs.take(&self.clock, tick, &mut input).unwrap();
        self.player += f64::from(input[0]);
        self.rewind.begin_tick(tick).unwrap();
        self.rewind.record(&Body::new(0, Pose::at([time, 0.0, 0.0])), &[]).unwrap();
        if !matches!(info.source, InputSource::Player | InputSource::Carried) {
            return Outcome::default();
        }
        let granted = |view| {
            let mut claim = Claim::new(tick, view, info.round_trip.unwrap_or(0.0));
            claim.arrived = info.arrived;
            self.rewind.scene(&claim).unwrap().grant().view.render_time
        };
        Outcome::of_shots(time, info.view, granted(info.view), granted(forged_view(time)))
    }
}

impl Parts {
    fn is_usable(&mut self, feed: Feed) -> bool {
        if feed == Feed::Reset {
            self.interpolator.reset_clock(0).unwrap();
        }
        feed != Feed::Rejected
    }

    /// Returns how many of the ticks were new.
    fn predict(&mut self, frame: &Frame) -> u32 {
        let steps = self.predictor.update(frame, bytes_of_mut(&mut self.player)).unwrap();
        let Some(steps) = steps else { return 0 };
        for tick in steps.ticks {
            // An input that has left the history is simulated as a neutral one.
            let mut input = [0];
            _ = self.inputs.get(tick, &mut input);
            self.player += f64::from(input[0]);
            self.predictor.record(tick, bytes_of(&self.player)).unwrap();
        }
        steps.ticks.count - steps.resimulated
    }
}

impl Netcode for Parts {
    fn new(scenario: &Scenario) -> Self {
        let rate = TickRate::new(scenario.tick_rate, 1).unwrap();
        let layout = Layout::new(8, &[Field::new(0, FieldKind::F64, 1)]).unwrap();
        let (mut entities, mut prediction) =
            (InterpolatorConfig::default(), PredictorConfig::default());
        (entities.max_entities, entities.max_events, prediction.tick_rate) = (4, 4, rate);
        let mut interpolator = Interpolator::new(&entities, &layout).unwrap();
        (0..4).for_each(|id| interpolator.add(id, &EntityConfig::default()).unwrap());
        Self {
            rate,
            scenario: *scenario,
            server: server(scenario, scenario.server_start, 1),
            clock: clock(scenario, ClockConfig::default()),
            inputs: InputClient::new(&InputConfig::default(), 1, &[]).unwrap(),
            interpolator,
            predictor: Predictor::new(&prediction, &layout).unwrap(),
            player: 0.0,
        }
    }

    fn restart_server(&mut self, start_time: f64) {
        self.server = server(&self.scenario, start_time, 2);
    }

    fn server_receive(&mut self, arrival: f64, packet: &[u8]) {
        self.server.inputs.receive(&self.server.clock, arrival, packet).unwrap();
    }

    fn server_frame(&mut self, now: f64, send: Send, judged: &mut dyn FnMut(Outcome)) -> f64 {
        let (server, mut packet) = (&mut self.server, [0; 300]);
        let frame = server.clock.advance(now).unwrap();
        for tick in frame.ticks {
            judged(server.run_tick(self.rate, tick));
            if tick % i64::from(self.scenario.ticks_per_send) != 0 {
                continue;
            }
            let ack = &mut packet[size_of::<Heading>()..];
            let len = size_of::<Heading>() + server.inputs.pack(&server.clock, now, ack).unwrap();
            for index in 0..self.scenario.datagrams {
                let heading = Heading { tick, player: server.player, index: index.into() };
                packet[..size_of::<Heading>()].copy_from_slice(bytes_of(&heading));
                send(index, &packet[..len]);
            }
        }
        frame.server_time
    }

    fn reconnect(&mut self) {
        self.clock = clock(&self.scenario, ClockConfig::default());
    }

    fn client_receive(&mut self, arrival: f64, packet: &[u8]) {
        let (heading, ack) = packet.split_at(size_of::<Heading>());
        let Heading { tick, player, index } = pod_read_unaligned(heading);
        let time = self.rate.time_of(tick);
        let feed = match self.scenario.sends_inputs {
            true => self.inputs.receive(&mut self.clock, arrival, ack),
            false => Ok(Feed::Accepted),
        };
        if !self.is_usable(feed.unwrap()) {
            return;
        }
        let feed = match self.scenario.datagrams {
            count @ 2.. if self.scenario.numbers_datagrams => {
                self.clock.feed_snapshot_part(arrival, time, false, index as u32, count)
            }
            _ => self.clock.feed_snapshot(arrival, time, false),
        };
        if self.is_usable(feed.unwrap()) {
            self.interpolator.push(index, time, false, bytes_of(&time)).unwrap();
            self.predictor.reconcile(tick, bytes_of(&player)).unwrap();
        }
    }

    fn client_frame(&mut self, now: f64, send: Send) -> Picture {
        let frame = self.clock.advance(now).unwrap();
        self.interpolator.advance(&[frame]).unwrap();
        let (mut starved, mut drawn) = (0, None);
        for id in (0..self.scenario.datagrams).rev() {
            let mut position = 0.0;
            let state = self.interpolator.sample(id.into(), bytes_of_mut(&mut position)).unwrap();
            starved |= u32::from(matches!(state, State::Extrapolating | State::Stale)) << id;
            drawn = (state != State::Absent).then_some(position);
        }
        self.inputs.offer(&frame, &[1]).unwrap();
        if self.scenario.sends_inputs && (frame.input_ticks.count > 0 || !frame.started) {
            let mut packet = [0; 1200];
            let len = self.inputs.pack(&self.clock, now, &mut packet).unwrap();
            send(0, &packet[..len]);
        }
        Picture { frame, starved, drawn, simulated: self.predict(&frame) }
    }

    fn stats(&self) -> ClockStats {
        self.clock.stats()
    }
}
