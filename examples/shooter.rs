//! A shooter with prediction and lag compensation. Bots play it in virtual time over a bad link,
//! through a late join and a restart of the server, for which neither end has any code.
//!
//! Run it with `cargo run --example shooter`.

use std::mem::offset_of;
use std::process::ExitCode;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice_mut};
use tickline::Result;
use tickline::input::{InputConfig, InputField};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::link::{Link, LinkConfig, Preset};
use tickline::replication::{
    Client, ClientConfig, KindConfig, Mode, Schema, SchemaConfig, Server, ServerConfig, Tick,
};
use tickline::rewind::{Filter, Hitbox, Ray, Shape};

const LEFT: u32 = 1;
const RIGHT: u32 = 2;
const FIRE: u32 = 4;
/// The first kind of entity in the schema.
const PLAYERS: usize = 0;
const MAX_PLAYERS: usize = 16;
const FRAME_RATE: u64 = 100;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Input {
    buttons: u32,
    target: [f32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Player {
    position: [f32; 3],
    score: u32,
}

impl Player {
    /// The server runs it, and the player's client predicts it.
    fn step(&mut self, input: Input, tick: Tick) {
        let is_down = |button| f32::from(input.buttons & button != 0);
        self.position[0] += (is_down(RIGHT) - is_down(LEFT)) * 5.0 * tick.duration as f32;
    }
}

fn schema() -> Result<Schema> {
    let mut schema = Schema::new(&SchemaConfig::default())?;
    let controls = [
        InputField::Press { offset: offset_of!(Input, buttons), mask: FIRE.into() },
        InputField::Aim { offset: offset_of!(Input, target), size: size_of::<[f32; 3]>() },
    ];
    schema.set_input(&InputConfig::default(), size_of::<Input>(), &controls)?;
    let position = Field::new(offset_of!(Player, position), FieldKind::F32, 3).with_precision(0.01);
    let layout = Layout::new(size_of::<Player>(), &[position])?;
    schema.add_kind(&layout, &KindConfig::new(Mode::Predicted))?;
    schema.set_hitboxes(PLAYERS, &[Hitbox::new(Shape::Sphere { radius: 0.1 }, [0.0; 3])])?;
    Ok(schema)
}

/// A client's player has the client's own id, and is despawned when that client leaves.
fn simulate(server: &mut Server, client: u64, tick: Tick) -> Result<()> {
    let mut player =
        Player { position: [0.0, (client % 2) as f32, client as f32 * 10.0], score: 0 };
    if server.state(client, bytes_of_mut(&mut player)).is_err() {
        server.spawn(PLAYERS, client, Some(client), bytes_of(&player))?;
    }
    let mut input = Input::default();
    server.input(client, bytes_of_mut(&mut input))?;
    player.step(input, tick);
    if input.buttons & FIRE != 0 {
        let direction = [0, 1, 2].map(|axis| (input.target[axis] - player.position[axis]).into());
        let ray = Ray::new(player.position.map(f64::from), direction);
        // The others are hit where this client drew them. A ray that makes no sense is a miss.
        if let Ok(Some(_)) = server.picture(client, None)?.raycast(&ray, &Filter::default()) {
            player.score += 1;
        }
    }
    server.set_state(client, bytes_of(&player))
}

fn run_server_frame(server: &mut Server, machines: &mut [Machine], now: f64) -> Result<()> {
    let mut packet = [0; 1200];
    for (client, machine) in (0..).zip(machines.iter_mut()) {
        while let Some(came) = machine.uplink.receive(now, &mut packet)? {
            if let Err(error) = server.receive(client, came.arrived, &packet[..came.len]) {
                eprintln!("bad datagram: {error}");
            }
        }
    }
    server.advance(now)?;
    while let Some(tick) = server.next_tick() {
        for client in server.clients().collect::<Vec<_>>() {
            simulate(server, client, tick)?;
        }
    }
    while let Some((client, len)) = server.poll_packet(now, &mut packet)? {
        machines[client as usize].downlink.send(now, &packet[..len])?;
    }
    Ok(())
}

/// A player's machine. The links stand in for its socket.
struct Machine {
    client: Client,
    uplink: Link,
    downlink: Link,
    drawn: Vec<(u64, Player)>,
}

impl Machine {
    fn new(schema: &Schema, seed: u64) -> Result<Self> {
        let link = |seed| {
            let mut config = LinkConfig::default();
            config.seed = seed;
            Link::new(&config, Preset::Bad.conditions())
        };
        let client = Client::new(schema, &ClientConfig::default())?;
        Ok(Self { client, uplink: link(2 * seed)?, downlink: link(2 * seed + 1)?, drawn: vec![] })
    }

    fn run_frame(&mut self, now: f64, mut input: Input) -> Result<()> {
        let (client, mut packet) = (&mut self.client, [0; 1200]);
        while let Some(came) = self.downlink.receive(now, &mut packet)? {
            if let Err(error) = client.receive(came.arrived, &packet[..came.len]) {
                eprintln!("bad datagram: {error}");
            }
        }
        client.advance(now, bytes_of(&input))?;
        // After a correction these ticks go back in time, with the state and the inputs of then.
        while let Some(tick) = client.next_tick(bytes_of_mut(&mut input))? {
            let Some(me) = client.predicted(PLAYERS)?.next() else { continue };
            let mut player = Player::default();
            client.state(me, bytes_of_mut(&mut player))?;
            player.step(input, tick);
            client.set_state(me, bytes_of(&player))?;
        }
        let (mut ids, mut players) = ([0; MAX_PLAYERS], [Player::default(); MAX_PLAYERS]);
        let count =
            client.sample(PLAYERS, &mut ids, cast_slice_mut(&mut players), size_of::<Player>())?;
        self.drawn.clear();
        self.drawn.extend(ids.into_iter().zip(players).take(count));
        while let Some(len) = client.poll_packet(now, &mut packet)? {
            self.uplink.send(now, &packet[..len])?;
        }
        Ok(())
    }

    /// It runs to and fro, and shoots at another player, exactly where that was last drawn.
    fn bot_input(&self, frame: u64) -> Input {
        let enemy = self.drawn.iter().find(|(id, _)| Some(*id) != self.client.id());
        match enemy.filter(|_| (3..7).contains(&(frame / FRAME_RATE))) {
            Some((id, enemy)) => {
                let heading = if (frame + 30 * id) % 140 < 70 { LEFT } else { RIGHT };
                let trigger = if frame.is_multiple_of(25) { FIRE } else { 0 };
                Input { buttons: heading | trigger, target: enemy.position }
            }
            None => Input::default(),
        }
    }

    fn agrees_with(&self, server: &Server) -> bool {
        let is_right = |(id, drawn): &(u64, Player)| {
            let mut truth = Player::default();
            server.state(*id, bytes_of_mut(&mut truth)).is_ok()
                && drawn.score == truth.score
                && (drawn.position[0] - truth.position[0]).abs() < 0.01
        };
        self.drawn.len() == server.clients().count() && self.drawn.iter().all(is_right)
    }
}

struct Match {
    server: Server,
    machines: Vec<Machine>,
    now: f64,
    shots: u32,
}

impl Match {
    /// Plays a round, prints how it went, and says whether that was well.
    fn play(&mut self, name: &str) -> Result<bool> {
        for frame in 0..9 * FRAME_RATE {
            self.now += 1.0 / FRAME_RATE as f64;
            run_server_frame(&mut self.server, &mut self.machines, self.now)?;
            for machine in &mut self.machines {
                let input = machine.bot_input(frame);
                self.shots += u32::from(input.buttons & FIRE != 0);
                machine.run_frame(self.now, input)?;
            }
        }
        let hits: u32 = self.machines[0].drawn.iter().map(|(_, player)| player.score).sum();
        let agreeing = self.machines.iter().filter(|it| it.agrees_with(&self.server)).count();
        let (shots, players) = (self.shots, self.machines.len());
        println!("{name}: {hits} of {shots} shots hit, and {agreeing} of {players} players agree");
        Ok(agreeing == players && 10 * hits > 9 * shots)
    }
}

fn main() -> Result<ExitCode> {
    let schema = schema()?;
    let server = Server::new(&schema, &ServerConfig::default())?;
    let machines = vec![Machine::new(&schema, 0)?, Machine::new(&schema, 1)?];
    let mut game = Match { server, machines, now: 0.0, shots: 0 };
    let mut is_well = game.play("Over a bad link")?;

    game.machines.push(Machine::new(&schema, 2)?);
    is_well &= game.play("After a late join")?;

    (game.server, game.shots) = (Server::new(&schema, &ServerConfig::default())?, 0);
    is_well &= game.play("After a restart")?;
    Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
