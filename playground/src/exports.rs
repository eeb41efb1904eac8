//! The page's way in: it writes a request as JSON, and reads the reply.

use std::cell::RefCell;
use std::error::Error;

use serde::Deserialize;
use serde_json::{json, to_vec};
use tickline::link::Preset;

use crate::{Input, Playground, Settings, level};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Describe,
    Configure(Settings),
    Frame { now: f64, input: Option<Input> },
    Stall,
    Restart,
    Rejoin,
}

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static GAME: RefCell<Option<Playground>> = const { RefCell::new(None) };
}

/// Makes the message `len` bytes long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn playground_message(len: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(len, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the request with its reply, or with `{"error": …}`, and gives the length of that.
#[unsafe(no_mangle)]
extern "C" fn playground_call() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = GAME
            .with_borrow_mut(|game| answer(game, message))
            .unwrap_or_else(|error| json!({ "error": error.to_string() }).to_string().into());
        message.len()
    })
}

fn answer(game: &mut Option<Playground>, request: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    match (serde_json::from_slice(request)?, game) {
        (Request::Describe, _) => return Ok(to_vec(&description())?),
        (Request::Configure(settings), Some(game)) => game.configure(settings)?,
        (Request::Configure(settings), game) => *game = Some(Playground::new(settings)?),
        (_, None) => return Err("the playground has not been configured".into()),
        (Request::Frame { now, input }, Some(game)) => {
            return Ok(to_vec(&game.frame(now, input)?)?);
        }
        (Request::Stall, Some(game)) => game.stall(),
        (Request::Restart, Some(game)) => game.restart_server()?,
        (Request::Rejoin, Some(game)) => game.rejoin(),
    }
    Ok(b"{}".into())
}

fn description() -> serde_json::Value {
    let preset = |&preset| {
        let Settings { preset, delay, jitter, loss, .. } = Settings::of(preset);
        json!({ "name": preset, "delay": delay, "jitter": jitter, "loss": loss })
    };
    json!({
        "presets": Preset::ALL.iter().map(preset).collect::<Vec<_>>(),
        "level": {
            "bounds": level::BOUNDS,
            "ledges": level::LEDGES,
            "crate": level::CRATE,
            "wall": level::WALL,
            "sensor": level::DOOR_SENSOR,
            "shaft": level::Movers { lift: level::DECK.top, door: 0.0 }.lift(),
            "avatarRadius": level::AVATAR_RADIUS,
            "droneRadius": level::DRONE_RADIUS,
        },
    })
}
