//! The readers of a server and a client, in a running game. The input edits one player's genuine
//! datagrams in both directions and mends their checksums, and zeros leave them as they were. A
//! bystander plays over a clean link, and must not be disturbed.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice_mut};
use tickline::input::{DeltaKind, InputConfig, InputField};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::motion::{Mover, Trip};
use tickline::replication::*;
use tickline::rewind::{Filter, Hitbox, Ray, Shape};
use tickline::{ErrorKind, Result};

use super::dice::Dice;
use super::games::{KIND_COUNT, reseal};
use super::wire::edited;

/// Runs its argument, and says how often that allocated.
pub type CountAllocations = fn(&mut dyn FnMut()) -> u64;

const PREDICTED: usize = 1;
const OWNED: usize = 2;
const MOVER: usize = 3;
const PER_KIND: usize = 8;
const PACKET_SIZE: usize = MIN_PACKET_SIZE;
const EVENT_SIZE: usize = 600;
const FRAME_TIME: f64 = 1.0 / 30.0;
const TAMPERED: u64 = 0;
const BYSTANDER: u64 = 1;
/// The bystander owns it, and keeps it here.
const KEPT: (u64, f32) = (1002, 3.0);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
struct Body {
    position: [f32; 3],
    rotation: [f32; 4],
    velocity: [f32; 3],
    yaw: f32,
    teleports: u32,
    tag: u32,
}

impl Body {
    fn at(x: f32) -> Self {
        let (sine, cosine) = x.sin_cos();
        let (position, rotation) = ([x, 0.0, 0.0], [0.0, sine, 0.0, cosine]);
        Self { position, rotation, velocity: [cosine; 3], yaw: x, ..Self::default() }
    }

    fn assert_finite(&self) {
        let numbers = &bytemuck::cast_slice::<u8, f32>(bytes_of(self))[..11];
        assert!(numbers.iter().all(|number| number.is_finite()), "{self:?}");
    }
}

fn schema(has_input: bool) -> Result<Schema> {
    let mut config = SchemaConfig::default();
    (config.max_packet_size, config.channel_size) = (PACKET_SIZE, 4096);
    let mut schema = Schema::new(&config)?;
    if has_input {
        let walk = InputField::Delta { offset: 0, kind: DeltaKind::F32, count: 1 };
        let fire = InputField::Press { offset: 4, mask: 1 };
        schema.set_input(&InputConfig::default(), 8, &[walk, fire])?;
    }
    let fields = [
        Field::new(0, FieldKind::F32, 3).with_precision(0.01).with_velocity(28).with_hermite(),
        Field::new(12, FieldKind::QuatF32, 1).with_precision(0.001),
        Field::new(40, FieldKind::RadiansF32, 1),
        Field::new(44, FieldKind::U32, 1).as_key(),
    ];
    for mode in [Mode::Interpolated, Mode::Predicted, Mode::Owned, Mode::Mover] {
        let (mut config, is_body) = (KindConfig::new(mode), mode != Mode::Mover);
        (config.max_entities, config.takes_parent) = (PER_KIND, is_body);
        let layout = match is_body {
            true => Layout::new(size_of::<Body>(), &fields)?,
            false => Layout::new(Mover::SIZE, &[])?,
        };
        let kind = schema.add_kind(&layout, &config)?;
        schema.set_hitboxes(kind, &[Hitbox::new(Shape::Sphere { radius: 1.0 }, [0.0; 3])])?;
    }
    schema.add_event(EVENT_SIZE)?;
    Ok(schema)
}

struct Game {
    now: f64,
    server: Server,
    clients: [Client; 2],
    /// Datagrams that were held back, to come late: the client's, and the server's.
    held: [Vec<u8>; 2],
    count_allocations: CountAllocations,
}

/// Plays until the bytes run out. `note` is told of each edited datagram: which end read it, and
/// whether that took it in.
pub fn play_edited(
    bytes: &[u8],
    count_allocations: CountAllocations,
    mut note: impl FnMut(&'static str, bool),
) {
    let mut dice = Dice::new(bytes);
    let mut game = Game::new(!dice.one_in(4), count_allocations).unwrap();
    // Most inputs begin with the game under way, and the rest edit the handshake.
    for _ in 0..dice.pick(&[12, 12, 12, 0]) {
        game.frame(&mut Dice::new(&[]), &mut note);
    }
    while !dice.is_spent() {
        game.frame(&mut dice, &mut note);
    }
    // What was taken in may do its harm only when playback reaches it.
    (0..24).for_each(|_| game.frame(&mut dice, &mut note));

    let (server, bystander) = (&game.server, &game.clients[BYSTANDER as usize]);
    assert_eq!(
        (bystander.connection(), bystander.stats().connections),
        (ConnectionState::Connected, 1)
    );
    let mut kept = Body::default();
    server.state(KEPT.0, bytes_of_mut(&mut kept)).unwrap();
    assert_eq!(kept.position[0], KEPT.1, "another client moved the bystander's entity");
}

impl Game {
    fn new(has_input: bool, count_allocations: CountAllocations) -> Result<Self> {
        let (schema, mut config) = (schema(has_input)?, ServerConfig::default());
        (config.max_clients, config.session) = (2, 7);
        let mut server = Server::new(&schema, &config)?;
        server.spawn(OWNED, KEPT.0, Some(BYSTANDER), bytes_of(&Body::at(KEPT.1)))?;
        (0..2 * KIND_COUNT as u64).try_for_each(|id| spawn(&mut server, id))?;
        let mut config = ClientConfig::default();
        (config.max_predicted, config.token) = (2, 5);
        let clients = [Client::new(&schema, &config)?, Client::new(&schema, &config)?];
        Ok(Self { now: 0.0, server, clients, held: Default::default(), count_allocations })
    }

    fn without_allocating<T>(&mut self, mut call: impl FnMut(&mut Self) -> T) -> T {
        let (count, mut result) = (self.count_allocations, None);
        assert_eq!(count(&mut || result = Some(call(self))), 0, "a frame or a packet allocated");
        result.unwrap()
    }

    fn frame(&mut self, dice: &mut Dice, note: &mut impl FnMut(&'static str, bool)) {
        let mut packet = [0; PACKET_SIZE];
        self.now += FRAME_TIME;
        let now = self.now;
        self.without_allocating(|game| {
            change_world(&mut game.server, &mut game.clients[TAMPERED as usize], dice);
            serve(&mut game.server, now).unwrap();
        });
        while let Some((id, len)) =
            self.without_allocating(|game| game.server.poll_packet(now, &mut packet)).unwrap()
        {
            self.carry(id, false, &packet[..len], dice, note);
        }
        for id in [TAMPERED, BYSTANDER] {
            self.without_allocating(|game| draw(&mut game.clients[id as usize], now)).unwrap();
            while let Some(len) = self
                .without_allocating(|game| game.clients[id as usize].poll_packet(now, &mut packet))
                .unwrap()
            {
                self.carry(id, true, &packet[..len], dice, note);
            }
        }
    }

    fn carry(
        &mut self,
        id: u64,
        is_upward: bool,
        genuine: &[u8],
        dice: &mut Dice,
        note: &mut impl FnMut(&'static str, bool),
    ) {
        if id == BYSTANDER {
            self.deliver(id, is_upward, genuine).unwrap();
            return;
        }
        let held = &mut self.held[usize::from(is_upward)];
        let mut datagram = match dice.below(16) {
            0..6 => genuine.into(),
            6 => std::mem::replace(held, genuine.into()),
            // The header is kept, and the rest comes from the input.
            7 => {
                let head = genuine.iter().copied().take(5 + dice.below(24));
                head.chain((0..dice.below(64)).map(|_| dice.byte())).collect()
            }
            _ => edited(genuine, dice),
        };
        reseal(&mut datagram);
        let is_taken = self.deliver(id, is_upward, &datagram) == Ok(Received::Accepted);
        if datagram != genuine {
            note(if is_upward { "server" } else { "client" }, is_taken);
        }
    }

    fn deliver(&mut self, id: u64, is_upward: bool, datagram: &[u8]) -> Result<Received> {
        let counts = |game: &Self| {
            let client = &game.clients[id as usize];
            (client.stats(), client.clock().stats(), game.server.connection_stats(id).ok())
        };
        let before = counts(self);
        let result = self.without_allocating(|game| match is_upward {
            true => game.server.receive(id, game.now, datagram),
            false => game.clients[id as usize].receive(game.now, datagram),
        });
        if let Err(error) = &result {
            assert!(matches!(error.kind(), ErrorKind::Packet | ErrorKind::Mismatch), "{error}");
            assert_eq!(counts(self), before, "it was refused, but left a trace: {error}");
        }
        result
    }
}

fn spawn(server: &mut Server, id: u64) -> Result<()> {
    match id as usize % KIND_COUNT {
        MOVER => server.spawn(MOVER, id, None, &Mover::new(0.0)?.to_bytes()),
        kind => {
            let owner = matches!(kind, PREDICTED | OWNED).then_some(TAMPERED);
            server.spawn(kind, id, owner, bytes_of(&Body::at(id as f32)))
        }
    }
}

/// Gives the datagrams something of every sort to carry. A call may be refused.
fn change_world(server: &mut Server, client: &mut Client, dice: &mut Dice) {
    let (choice, id) = (dice.below(16), dice.below(3 * KIND_COUNT) as u64);
    let _ = match choice {
        1..4 => spawn(server, id),
        4 => server.despawn(id),
        5 => server.set_owner(id, dice.pick(&[Some(TAMPERED), Some(BYSTANDER), None])),
        6 => server.set_parent(id, dice.pick(&[Some(0), Some(2), Some(3), None])),
        7 => server.set_visible(TAMPERED, &[id], dice.one_in(2)),
        8 => server.send_mover(MOVER as u64, &Trip::default(), id as f64).map(drop),
        9 => server.broadcast_event(None, 0, None, &[7; EVENT_SIZE][..dice.pick(&[3, EVENT_SIZE])]),
        10 => server.set_state(id, bytes_of(&Body { teleports: id as u32, ..Body::at(9.0) })),
        11 => server.set_budget(TAMPERED, dice.pick(&[3000.0, 128_000.0])),
        12 => client.send_event(0, Some(id), &[7; EVENT_SIZE][..dice.pick(&[3, EVENT_SIZE])]),
        13 => client.set_parent(id, dice.pick(&[Some(0), Some(6), Some(3), None])),
        _ => Ok(()),
    };
}

fn serve(server: &mut Server, now: f64) -> Result<()> {
    server.advance(now)?;
    while server.poll_event().is_some() {}
    let mut body = Body::default();
    while let Some(tick) = server.next_tick() {
        for id in 0..3 * KIND_COUNT as u64 {
            if server.state(id, bytes_of_mut(&mut body)).is_ok() {
                body.assert_finite();
                if server.entity(id)?.kind != OWNED {
                    server.set_state(id, bytes_of(&Body::at(id as f32 + tick.time as f32)))?;
                }
            }
        }
        if let Ok(picture) = server.picture(TAMPERED, None) {
            let ray = Ray::new([-5.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
            let hit = picture.raycast(&ray, &Filter::default())?;
            assert!(hit.is_none_or(|hit| hit.distance.is_finite()), "{hit:?}");
        }
    }
    Ok(())
}

fn draw(client: &mut Client, now: f64) -> Result<()> {
    let mut input = [0.25_f32.to_bits(), (now * 7.0) as u32 & 1];
    let input = &mut bytes_of_mut(&mut input)[..client.schema().input_size()];
    client.advance(now, input)?;
    while client.poll_event().is_some() {}
    let (mut ids, mut bodies) = ([0; 2 * PER_KIND], [Body::default(); 2 * PER_KIND]);
    while let Some(tick) = client.next_tick(input)? {
        let predicted = client.predicted(PREDICTED)?.next();
        predicted
            .map_or(Ok(()), |id| client.set_state(id, bytes_of(&Body::at(tick.time as f32))))?;
    }
    for kind in 0..MOVER {
        let count =
            client.sample(kind, &mut ids, cast_slice_mut(&mut bodies), size_of::<Body>())?;
        bodies[..count].iter().for_each(Body::assert_finite);
        for &id in ids[..count].iter().filter(|&&id| id != KEPT.0) {
            if client.entity(id).is_some_and(|entity| entity.control == Control::Owned) {
                client.set_state(id, bytes_of(&Body::at(now as f32)))?;
            }
        }
    }
    for id in client.entities(MOVER)? {
        let sample = client.sample_motion(id)?;
        assert!(sample.is_none_or(|sample| sample.value.is_finite()), "{sample:?}");
    }
    Ok(())
}
