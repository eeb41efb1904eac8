//! A server and two clients in one process, joined by simulated links.
//!
//! The page calls [`Playground::frame`] through `exports`, and draws the [`Report`] that it gets.

mod bot;
mod client;
mod exports;
pub mod level;
mod network;
pub mod report;
mod rules;
mod schema;
mod server;

use serde::Deserialize;
use tickline::Result;
use tickline::link::{Conditions, Preset};

use self::bot::Bot;
use self::client::GameClient;
use self::network::Connection;
use self::report::Report;
pub use self::schema::{FIRE, Input, JUMP, PLAYERS};
use self::server::GameServer;

const STALL_TIME: f64 = 1.0;
const ABSENCE_TIME: f64 = 1.0;

/// What the visitor has chosen. Durations are seconds, one way.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// Gives the conditions that have no slider: bursts, reordering and stalls.
    pub preset: String,
    pub delay: f64,
    pub jitter: f64,
    pub loss: f64,
    /// Bytes a second for each client.
    pub budget: f64,
    pub interpolation: bool,
    pub prediction: bool,
    pub lag_compensation: bool,
}

impl Settings {
    pub fn of(preset: Preset) -> Self {
        let Conditions { delay, jitter, loss, .. } = preset.conditions();
        Self {
            preset: preset.name().into(),
            delay,
            jitter,
            loss,
            budget: 10_000.0,
            interpolation: true,
            prediction: true,
            lag_compensation: true,
        }
    }

    fn conditions(&self) -> Conditions {
        let mut it = Preset::named(&self.preset).map(Preset::conditions).unwrap_or_default();
        (it.delay, it.jitter, it.loss) = (self.delay, self.jitter, self.loss);
        it
    }
}

struct Player {
    client: GameClient,
    connection: Connection,
    bot: Bot,
}

/// The whole game. The first player is the visitor's, and the switches and buttons act on that one.
pub struct Playground {
    server: GameServer,
    players: [Player; 2],
    settings: Settings,
    now: f64,
    rejoin_at: Option<f64>,
}

impl Playground {
    pub fn new(settings: Settings) -> Result<Self> {
        let schema = schema::build()?;
        let player = |id| {
            Result::Ok(Player {
                client: GameClient::new(&schema, id)?,
                connection: Connection::new(id)?,
                bot: Bot::new(id),
            })
        };
        let mut playground = Self {
            server: GameServer::new(&schema, 1)?,
            players: [player(PLAYERS[0])?, player(PLAYERS[1])?],
            settings: settings.clone(),
            now: 0.0,
            rejoin_at: None,
        };
        playground.configure(settings)?;
        Ok(playground)
    }

    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        for player in &mut self.players {
            player.connection.set_conditions(settings.conditions())?;
        }
        self.players[0].client.set_interpolation(settings.interpolation)?;
        self.settings = settings;
        Ok(())
    }

    /// Holds the visitor's packets, both ways, and then frees them all.
    pub fn stall(&mut self) {
        self.players[0].connection.stall_until(self.now + STALL_TIME);
    }

    /// Replaces the server with one that knows nothing. The clients are not told.
    pub fn restart_server(&mut self) -> Result<()> {
        self.server = self.server.successor()?;
        Ok(())
    }

    /// The visitor leaves, and comes back a moment later.
    pub fn rejoin(&mut self) {
        self.players[0].client.handle.disconnect();
        self.rejoin_at = Some(self.now + ABSENCE_TIME);
    }

    /// Runs one frame on every machine. With no `input`, a bot plays for the visitor.
    pub fn frame(&mut self, now: f64, input: Option<Input>) -> Result<Report> {
        self.now = now;
        if self.rejoin_at.take_if(|at| now >= *at).is_some() {
            self.players[0].client.handle.connect();
        }

        for player in &mut self.players {
            player.connection.deliver_to_server(now, &mut self.server.handle)?;
        }
        self.server.frame(now, &self.settings)?;
        let mut packet = [0; network::MAX_PACKET];
        while let Some((id, len)) = self.server.handle.poll_packet(now, &mut packet)? {
            let player = &mut self.players[usize::from(id != PLAYERS[0])];
            player.connection.send_to_client(now, &packet[..len])?;
        }

        for (Player { client, connection, bot }, input) in
            self.players.iter_mut().zip([input, None])
        {
            connection.deliver_to_client(now, &mut client.handle)?;
            client.frame(now, input.unwrap_or_else(|| bot.play(now, client.scene())))?;
            while let Some(len) = client.handle.poll_packet(now, &mut packet)? {
                connection.send_to_server(now, &packet[..len])?;
            }
        }

        let [(visitor, traffic), (other, _)] = self
            .players
            .each_mut()
            .map(|player| (player.client.report(), player.connection.take_traffic(now)));
        Ok(Report { time: now, server: self.server.report()?, clients: [visitor, other], traffic })
    }
}
