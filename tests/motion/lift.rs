//! Stops, service and events, on a server and on clients that hear of them.

use proptest::prelude::*;
use tickline::motion::LiftEventKind::{Arrived, Departed};
use tickline::motion::*;

use crate::support::{allocations_in, seeded};
use crate::{assert_near, assert_refused, frame_at};

const FLOORS: [f64; 4] = [0.0, 4.0, 8.0, 12.0];
const FRAME: f64 = 1.0 / 32.0;
const LEAD: f64 = 0.25;

struct Machine {
    lift: Lift,
    clock_id: u64,
    time: f64,
    events: Vec<LiftEvent>,
}

impl Machine {
    /// A floor takes two seconds, and so does the dwell.
    fn new(change: impl FnOnce(&mut LiftConfig)) -> Self {
        let mut config = LiftConfig::default();
        change(&mut config);
        let lift = Lift::new(&config, &Trip::at_speed(Curve::Smoothstep, 2.0), &FLOORS).unwrap();
        Self { lift, clock_id: 1, time: 0.0, events: Vec::with_capacity(256) }
    }

    fn draw(&mut self, time: f64) -> Option<LiftStatus> {
        self.time = time;
        let status = self.lift.advance(&frame_at(self.clock_id, time), time).unwrap();
        self.events.extend(std::iter::from_fn(|| self.lift.poll_event()));
        status
    }

    fn serve_for(&mut self, seconds: f64) -> LiftStatus {
        let frames = (0..(seconds / FRAME) as u32).map(|_| {
            self.lift.serve(self.time, self.time + LEAD).unwrap();
            self.draw(self.time + FRAME)
        });
        frames.fold(None, |_, status| status).unwrap()
    }

    fn arrivals(&self) -> Vec<usize> {
        self.events.iter().filter(|event| event.kind == Arrived).filter_map(|it| it.stop).collect()
    }
}

#[test]
fn calls_are_served_in_the_direction_of_travel_with_a_dwell_at_each() {
    let mut server = Machine::new(|config| config.start_stop = 1);
    [3, 0, 2].into_iter().for_each(|stop| server.lift.call(stop).unwrap());
    let status = server.serve_for(1.0);
    assert_eq!((status.stop, status.target, status.calls), (None, Some(2), 0b1001));
    let status = server.serve_for(20.0);
    assert_eq!((server.arrivals(), status.stop, status.calls), (vec![2, 3, 0], Some(0), 0));
    let times: Vec<_> = server.events.iter().map(|event| event.time).collect();
    assert_eq!(times, [0.25, 2.25, 4.25, 6.25, 8.25, 14.25]);
}

#[test]
fn a_loop_a_shuttle_and_a_closed_track_visit_every_stop() {
    for (service, lap, stops, value) in [
        (Service::Loop, 0.0, [1, 2, 3, 0, 1, 2], 8.0),
        (Service::Shuttle, 0.0, [1, 2, 3, 2, 1, 0], 0.0),
        (Service::Loop, 16.1, [1, 2, 3, 0, 1, 2], 24.1),
    ] {
        let mut server =
            Machine::new(|config| (config.service, config.lap_length) = (service, lap));
        let status =
            (0..60).map(|_| (server.serve_for(0.5), server.arrivals())).find(|it| it.1 == stops);
        assert_near(status.unwrap().0.sample.value, value, 1e-9);
    }
}

#[test]
fn a_door_shuts_by_itself_unless_it_is_held_and_turns_back_when_blocked() {
    let mut door = Machine::new(|config| config.home_stop = Some(0));
    door.lift.send(0.0, 0.0, 1).unwrap();
    door.lift.set_held(true);
    assert_eq!(door.serve_for(10.0).stop, Some(1));
    door.lift.set_held(false);
    door.lift.call(1).unwrap();
    assert_eq!(door.serve_for(1.5).target, Some(1));
    assert_eq!(door.serve_for(1.5).target, Some(0));
    door.lift.send(door.time, door.time, 1).unwrap();
    assert_eq!(door.serve_for(10.0).stop, Some(0));
    let events: Vec<_> =
        door.events.iter().map(|it| (it.kind, it.stop, it.target.unwrap())).collect();
    let opening = [(Departed, Some(0), 1), (Arrived, Some(1), 1)];
    let blocked = [(Departed, Some(1), 0), (Departed, None, 1), (Arrived, Some(1), 1)];
    assert_eq!(
        events,
        [&opening[..], &blocked, &[(Departed, Some(1), 0), (Arrived, Some(0), 0)]].concat()
    );
}

#[test]
fn a_departure_that_late_news_calls_off_is_followed_by_an_arrival() {
    let (mut server, mut client) = (Machine::new(|_| ()), Machine::new(|_| ()));
    server.lift.send(0.0, 1.0, 2).unwrap();
    client.lift.receive(server.lift.state()).unwrap();
    client.draw(0.5);
    client.draw(1.1);
    server.lift.stop(0.9, 0.9).unwrap();
    client.lift.receive(server.lift.state()).unwrap();
    client.draw(1.2);
    let events: Vec<_> = client.events.iter().map(|event| (event.kind, event.stop)).collect();
    assert_eq!(events, [(Departed, Some(0)), (Arrived, Some(0))]);
}

#[test]
fn service_and_events_go_on_over_a_new_clock() {
    let mut server = Machine::new(|config| config.service = Service::Shuttle);
    let mut client = Machine::new(|_| ());
    server.time = 3600.0;
    let before = server.serve_for(3.0);
    client.lift.receive(server.lift.state()).unwrap();
    client.draw(server.time);
    (server.clock_id, client.clock_id) = (2, 2);
    let after = server.draw(0.0).unwrap();
    assert!(after.was_reset && after.sample.value == before.sample.value);
    for _ in 0..20 {
        client.lift.receive(server.lift.state()).unwrap();
        client.draw(server.time);
        server.serve_for(0.5);
    }
    assert_eq!((server.arrivals(), client.arrivals()), (vec![1, 2, 3], vec![1, 2, 3]));
}

#[test]
fn a_lift_that_cannot_work_is_refused_by_name_and_one_that_can_allocates_nothing() {
    let (config, trip) = (LiftConfig::default(), Trip::default());
    assert_refused(Lift::new(&config, &trip, &[0.0, 4.0, 4.0]).map(drop), "greater than");
    assert_refused(Lift::new(&config, &trip, &[]).map(drop), "stop_count");
    let mut server = Machine::new(|config| config.service = Service::Loop);
    assert_refused(server.lift.call(4), "stop");
    assert_eq!(allocations_in(|| assert!(!server.serve_for(30.0).was_reset)), 0);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_client_gets_each_event_since_it_joined_once_and_in_order(
        calls in prop::collection::vec(0..4usize, 12),
        joined in 0..700usize,
        lags in prop::collection::vec(0..20usize, 7),
    ) {
        let (mut server, mut client) = (Machine::new(|_| ()), Machine::new(|_| ()));
        let (mut states, mut first_time) = (Vec::new(), f64::INFINITY);
        for frame in 0..2400usize {
            if let Some(&stop) = calls.get(frame / 100).filter(|_| frame % 100 == 0) {
                server.lift.call(stop).unwrap();
            }
            server.serve_for(FRAME);
            states.push(*server.lift.state());
            // The first state is fresh. Later ones are late, lost and out of order.
            let lag = if frame == joined { 0 } else { lags[frame % 7] };
            if frame == joined || frame > joined && frame % 3 == 0 {
                client.lift.receive(&states[frame.saturating_sub(lag)]).unwrap();
            }
            if frame >= joined && client.draw(server.time).is_some() {
                first_time = first_time.min(server.time);
            }
        }
        server.events.retain(|event| event.time > first_time);
        prop_assert_eq!(client.events, server.events);
    }
}
