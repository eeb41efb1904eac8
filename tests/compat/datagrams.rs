//! A stored game between a server and a client. Each end of this version reads what the other end
//! wrote then, and the server must answer with the very same bytes.

use std::fmt::Write;

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::input::InputConfig;
use tickline::layout::{Field, FieldKind, Layout};
use tickline::replication::*;

const FRAMES: usize = 200;
const ONE_WAY: usize = 2;
const CLIENT: u64 = 3;
const CRATES: u64 = 40;
const AVATAR: u64 = 100;
const PUPPET: u64 = 101;

/// A position, a quaternion and a counter.
type State = [f32; 8];

/// The frame in which it was sent, and its bytes.
type Datagrams = Vec<(usize, Vec<u8>)>;

fn schema() -> Schema {
    let fields = [
        Field::new(0, FieldKind::F32, 3).with_precision(0.01),
        Field::new(12, FieldKind::QuatF32, 1).with_precision(0.001),
    ];
    let mut config = SchemaConfig::default();
    config.max_packet_size = MIN_PACKET_SIZE;
    let mut schema = Schema::new(&config).unwrap();
    schema.set_input(&InputConfig::default(), 1, &[]).unwrap();
    for mode in [Mode::Interpolated, Mode::Predicted, Mode::Owned] {
        let mut kind = KindConfig::new(mode);
        kind.takes_parent = true;
        schema.add_kind(&Layout::new(32, &fields).unwrap(), &kind).unwrap();
    }
    schema.add_event(8).unwrap();
    schema
}

/// Lines, curves, jumps and rests, from arithmetic that is the same on every platform.
fn truth(id: u64, tick: i64) -> State {
    let (time, speed) = (tick.min(100 + 5 * id as i64) as f32 / 60.0, (id % 5) as f32);
    let (jumps, slope) = ((time * speed).floor(), time * speed / 4.0);
    let (sine, cosine) = (2.0 * slope / (1.0 + slope * slope), 2.0 / (1.0 + slope * slope) - 1.0);
    [id as f32 + speed * time, speed * time * time, 30.0 * jumps, 0.0, sine, 0.0, cosine, jumps]
}

fn now(frame: usize) -> f64 {
    (frame as f64 + 0.25) / 60.0
}

/// Those that come in a frame. Some are lost.
fn arriving(datagrams: &Datagrams, frame: usize) -> impl Iterator<Item = &[u8]> {
    let is_due = move |sent: usize| sent + ONE_WAY == frame && sent % 26 != 12;
    datagrams.iter().filter(move |(sent, _)| is_due(*sent)).map(|(_, bytes)| &bytes[..])
}

struct Game {
    server: Server,
    client: Client,
    down: Datagrams,
    up: Datagrams,
    /// The data of the events that the server and the client have had.
    heard: [Vec<u8>; 2],
    exact_snapshots: usize,
}

impl Game {
    /// Each end reads the stored datagrams, or else what the other writes.
    fn play(stored: Option<&[Datagrams; 2]>) -> Self {
        let (mut server_config, mut client_config) =
            (ServerConfig::default(), ClientConfig::default());
        (server_config.session, client_config.token) = (7, 9);
        let mut game = Self {
            server: Server::new(&schema(), &server_config).unwrap(),
            client: Client::new(&schema(), &client_config).unwrap(),
            down: Vec::new(),
            up: Vec::new(),
            heard: Default::default(),
            exact_snapshots: 0,
        };
        for frame in 0..FRAMES {
            let [down, up] =
                stored.cloned().unwrap_or_else(|| [game.down.clone(), game.up.clone()]);
            game.serve(frame, &up);
            game.follow(frame, &down);
        }
        game
    }

    fn serve(&mut self, frame: usize, up: &Datagrams) {
        let (server, mut packet) = (&mut self.server, [0; MIN_PACKET_SIZE]);
        for bytes in arriving(up, frame) {
            server.receive(CLIENT, now(frame), bytes).unwrap();
        }
        server.advance(now(frame)).unwrap();
        while let Some(Tick { number, .. }) = server.next_tick() {
            for (id, kind) in (0..CRATES).map(|id| (id, 0)).chain([(AVATAR, 1)]) {
                let state = truth(id, number);
                if server.set_state(id, bytes_of(&state)).is_err() && number < 50 {
                    server.spawn(kind, id, Some(CLIENT), bytes_of(&state)).unwrap();
                }
            }
            match number {
                30 => server.spawn(2, PUPPET, None, bytes_of(&truth(0, 0))),
                40 => server.set_owner(PUPPET, Some(CLIENT)),
                60 => server.send_event(CLIENT, 0, Some(1), b"down"),
                70 => server.despawn(CRATES - 1),
                80 => server.set_parent(CRATES - 2, Some(0)),
                130 => server.set_budget(CLIENT, 3000.0),
                _ => Ok(()),
            }
            .unwrap();
        }
        while let Some((_, data)) = server.poll_event() {
            self.heard[0].extend(data);
        }
        while let Some((_, len)) = server.poll_packet(now(frame), &mut packet).unwrap() {
            self.down.push((frame, packet[..len].to_vec()));
        }
    }

    fn follow(&mut self, frame: usize, down: &Datagrams) {
        let (client, mut packet, mut state) =
            (&mut self.client, [0; MIN_PACKET_SIZE], State::default());
        for bytes in arriving(down, frame) {
            client.receive(now(frame), bytes).unwrap();
        }
        client.advance(now(frame), &[42]).unwrap();
        while let Some((event, data)) = client.poll_event() {
            self.heard[1].extend(data.iter().filter(|_| event.what == EventType::Game));
        }
        if frame == 90 {
            client.set_state(PUPPET, bytes_of(&truth(5, 0))).unwrap();
            client.send_event(0, None, b"up").unwrap();
        }
        let time = client.view().to_time;
        let is_exact = |id| {
            let truth = truth(id, (time * 60.0).round() as i64);
            client.sample_at(id, time, bytes_of_mut(&mut state)).unwrap()
                && state
                    .iter()
                    .zip(truth)
                    .all(|(got, truth)| (got.abs() - truth.abs()).abs() <= 0.0051)
        };
        self.exact_snapshots += usize::from((0..CRATES - 2).chain([AVATAR]).all(is_exact));
        while let Some(len) = client.poll_packet(now(frame), &mut packet).unwrap() {
            self.up.push((frame, packet[..len].to_vec()));
        }
    }
}

/// Lines of a frame and a datagram in hexadecimal.
fn stored(name: &str, record: impl FnOnce(Game) -> Datagrams) -> Datagrams {
    let text = crate::stored(name, || {
        record(Game::play(None)).iter().fold(String::new(), |mut text, (frame, bytes)| {
            write!(text, "{frame} ").unwrap();
            bytes.iter().for_each(|byte| write!(text, "{byte:02x}").unwrap());
            text + "\n"
        })
    });
    let parse = |(frame, hex): (&str, &str)| {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (frame.parse().unwrap(), (0..hex.len()).step_by(2).map(byte).collect())
    };
    text.lines().filter_map(|line| line.split_once(' ')).map(parse).collect()
}

#[test]
fn a_stored_game_is_read_whole_and_answered_with_the_same_bytes() {
    let datagrams = [
        stored("replication-v1/server.txt", |game| game.down),
        stored("replication-v1/client.txt", |game| game.up),
    ];
    let mut game = Game::play(Some(&datagrams));
    assert_eq!(game.heard, [&b"up"[..], b"down"]);
    assert!(game.exact_snapshots > 90, "{}", game.exact_snapshots);
    assert_eq!(game.client.stats().packets_ignored, 0);
    assert!(game.client.entity(CRATES - 1).is_none());
    assert_eq!(game.client.entity(CRATES - 2).unwrap().parent, Some(0));

    let (mut input, mut puppet) = ([0], State::default());
    game.server.input(CLIENT, &mut input).unwrap();
    game.server.state(PUPPET, bytes_of_mut(&mut puppet)).unwrap();
    assert_eq!((input, puppet), ([42], truth(5, 0)));
    assert!(game.server.connection_stats(CLIENT).unwrap().updates_skipped > 0);
    assert!(game.down == datagrams[0]);
}
