// Calls into the WebAssembly module, which holds the game and the library.

import type { Level, Point, Preset, Report } from "./report";

export interface Settings {
  preset: string;
  delay: number;
  jitter: number;
  loss: number;
  budget: number;
  interpolation: boolean;
  prediction: boolean;
  lagCompensation: boolean;
}

export const JUMP = 1;
export const FIRE = 2;
export interface Input {
  walk: number;
  buttons: number;
  aim: Point;
}
export type Mishap = "stall" | "restart" | "rejoin";

interface Exports {
  memory: WebAssembly.Memory;
  playground_message(length: number): number;
  playground_call(): number;
}

export class Game {
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();

  private constructor(private readonly wasm: Exports) {}

  static async load(base64: string): Promise<Game> {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { instance } = await WebAssembly.instantiate(bytes);
    return new Game(instance.exports as unknown as Exports);
  }

  describe(): { level: Level; presets: Preset[] } {
    return this.call("describe");
  }

  configure(settings: Settings): void {
    this.call({ configure: settings });
  }

  cause(mishap: Mishap): void {
    this.call(mishap);
  }

  /** With no input, a bot plays. */
  frame(now: number, input: Input | null): Report {
    return this.call({ frame: { now, input } });
  }

  private call<Reply>(request: object | string): Reply {
    const bytes = this.encoder.encode(JSON.stringify(request));
    this.message(bytes.length).set(bytes);
    const reply = JSON.parse(this.decoder.decode(this.message(this.wasm.playground_call())));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  private message(length: number): Uint8Array {
    // The call may grow the memory, which replaces its buffer.
    const address = this.wasm.playground_message(length);
    return new Uint8Array(this.wasm.memory.buffer, address, length);
  }
}
