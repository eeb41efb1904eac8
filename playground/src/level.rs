//! The level's shapes, in metres, with y up.

use serde::Serialize;

pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rect {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
}

const fn rect(left: f32, right: f32, bottom: f32, top: f32) -> Rect {
    Rect { left, right, bottom, top }
}

pub const AVATAR_RADIUS: f32 = 0.5;
pub const DRONE_RADIUS: f32 = 0.45;
pub const BOUNDS: Rect = rect(0.0, 16.0, 0.0, 10.5);
pub const DECK: Rect = rect(3.2, 11.2, 4.2, 4.5);
/// They can be jumped through from below.
pub const LEDGES: [Rect; 3] = [DECK, rect(12.0, 13.8, 2.7, 3.0), rect(14.2, 16.0, 1.2, 1.5)];
pub const CRATE: Rect = rect(5.4, 6.4, 0.0, 1.0);
/// Above the door, which slides up into it.
pub const WALL: Rect = rect(8.9, 9.7, 2.1, DECK.bottom);
/// An avatar in here opens the door.
pub const DOOR_SENSOR: Rect = rect(7.3, 11.3, 0.0, 2.0);

/// Where the things that move by timestamp stand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movers {
    /// The height of its floor.
    pub lift: f32,
    /// From 0, shut, to 1.
    pub door: f32,
}

impl Movers {
    pub fn lift(self) -> Rect {
        rect(0.6, DECK.left, self.lift - 0.3, self.lift)
    }

    pub fn door(self) -> Rect {
        let bottom = self.door * (WALL.bottom - 0.2);
        rect(WALL.left + 0.2, WALL.right - 0.2, bottom, bottom + WALL.bottom)
    }

    pub fn solids(self) -> [Rect; 3] {
        [CRATE, WALL, self.door()]
    }
}

impl Rect {
    pub fn spans(&self, x: f32) -> bool {
        (self.left..=self.right).contains(&x)
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        self.spans(x) && (self.bottom..=self.top).contains(&y)
    }

    pub fn grown(&self, by: f32) -> Self {
        rect(self.left - by, self.right + by, self.bottom - by, self.top + by)
    }
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Drones cross the sky, each on its own figure of eight.
pub fn drone_at(index: u64, time: f64) -> Point {
    let angle = time * (0.75 + 0.11 * index as f64) + 2.2 * index as f64;
    let height = 6.9 + 1.0 * index as f64;
    [8.0 + 6.6 * angle.sin(), height + 0.6 * (2.0 * angle).sin()].map(|it| it as f32)
}

/// Fireflies wander. They are there to fill the byte budget.
pub fn firefly_at(index: u64, time: f64) -> Point {
    let scatter = |step: f64| (index as f64 * step).fract();
    let phase = index as f64 * 2.4;
    let x = 1.0 + 14.0 * scatter(0.754_878) + 0.8 * (time * (1.0 + scatter(0.31)) + phase).sin();
    let y = 5.6 + 4.0 * scatter(0.569_840) + 0.5 * (time * (1.3 + scatter(0.47)) + phase).cos();
    [x as f32, y as f32]
}
