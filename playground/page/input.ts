// Reads the keyboard, the mouse and the touch pad.

import { FIRE, type Input, JUMP } from "./game";
import type { Point } from "./report";
import type { View } from "./view";

const KEYS: Record<string, string> = {
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  KeyW: "jump",
  ArrowUp: "jump",
  Space: "jump",
};

export class Controller {
  /** The action that each key or finger holds. */
  private readonly held = new Map<string | number, string>();
  /** Presses wait here for a frame, so that none is too short to count. */
  private presses = 0;
  private aim: Point = [0, 0];
  private hasPlayed = false;

  constructor(view: View, pad: HTMLElement) {
    addEventListener("keydown", (event) => {
      const action = KEYS[event.code];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
      event.preventDefault();
      if (!event.repeat) this.press(event.code, action);
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));

    for (const button of pad.querySelectorAll("button")) {
      button.addEventListener("pointerdown", (event) =>
        this.press(event.pointerId, button.dataset.action ?? ""),
      );
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointerup", (event) => this.held.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.held.delete(event.pointerId));

    let hadPlayed = false;
    view.canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.aim = view.toWorld(event.offsetX, event.offsetY);
      this.presses |= FIRE;
      [hadPlayed, this.hasPlayed] = [this.hasPlayed, true];
    });
    // A finger that only scrolls the page should not end the bot's game.
    view.canvas.addEventListener("pointercancel", () => {
      this.hasPlayed = hadPlayed;
    });

    // The release of a key goes to whichever window has the focus by then.
    addEventListener("blur", () => this.held.clear());
    document.addEventListener("visibilitychange", () => this.held.clear());
  }

  /** This frame's input, or null until the visitor has played. */
  take(): Input | null {
    const actions = new Set(this.held.values());
    const walk = Number(actions.has("right")) - Number(actions.has("left"));
    const buttons = this.presses;
    this.presses = 0;
    return this.hasPlayed ? { walk, buttons, aim: this.aim } : null;
  }

  private press(source: string | number, action: string): void {
    this.held.set(source, action);
    if (action === "jump") this.presses |= JUMP;
    this.hasPlayed = true;
  }
}

/** Arrows move a slider that has the focus, and the space bar works a button or a switch. */
function isForControl({ code, target }: KeyboardEvent): boolean {
  const selector = code === "Space" ? "button, [type=checkbox]" : "[type=range]";
  return !code.startsWith("Key") && target instanceof Element && target.matches(selector);
}
