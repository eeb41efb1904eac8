// The shapes that src/report.rs and src/exports.rs write. Durations are seconds, lengths metres.

export type Point = [x: number, y: number];
export interface Rect {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export interface Level {
  bounds: Rect;
  ledges: Rect[];
  crate: Rect;
  wall: Rect;
  sensor: Rect;
  /** The lift at its top stop. */
  shaft: Rect;
  avatarRadius: number;
  droneRadius: number;
}

export interface Preset {
  name: string;
  delay: number;
  jitter: number;
  loss: number;
}
export interface Figure {
  id: number;
  position: Point;
  velocity: Point;
}

export interface Shot {
  shooter: number;
  hit: number;
  from: Point;
  to: Point;
  target: number;
  hitbox: Point;
  rewind: number;
}

export interface Tracer {
  shot: Shot;
  time: number;
  isJudged: boolean;
}

export interface Scene {
  avatars: Figure[];
  drones: Figure[];
  fireflies: Point[];
  lift: Rect | null;
  door: Rect | null;
  shots: Tracer[];
}

export interface ClientReport {
  scene: Scene;
  isPlaying: boolean;
  roundTrip: number;
  delay: number;
  jitterBuffer: number;
  lead: number;
  corrections: number;
  error: number;
}

export interface Report {
  time: number;
  server: { scene: Scene; tick: number; hits: boolean[] };
  clients: [ClientReport, ClientReport];
  traffic: {
    arrivals: number[];
    lost: number;
    bytesDown: number;
    bytesUp: number;
    isStalled: boolean;
  };
}
