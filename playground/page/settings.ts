// The presets, sliders and switches.

import { find } from "./dom";
import type { Settings } from "./game";
import type { Preset } from "./report";

const FIRST_PRESET = "bad";
const LABELS: Record<string, string> = { lan: "LAN", wifi: "Wi-Fi" };
/** Each slider's unit, and how many of it make one of the game's. */
const SLIDERS = {
  delay: { unit: "ms", scale: 1000 },
  jitter: { unit: "ms", scale: 1000 },
  loss: { unit: "%", scale: 100 },
  budget: { unit: "kB/s", scale: 0.001 },
};
const LINK_SLIDERS = ["delay", "jitter", "loss"] as const;

const input = (id: string) => find<HTMLInputElement>(`#${id}`);
const read = (id: keyof typeof SLIDERS) => input(id).valueAsNumber / SLIDERS[id].scale;

/** Calls `onChange` at once, and whenever the visitor changes anything. */
export function watchSettings(presets: Preset[], onChange: (settings: Settings) => void): void {
  let chosen = FIRST_PRESET;
  const buttons = presets.map((preset) => {
    const button = document.createElement("button");
    button.textContent = LABELS[preset.name] ?? preset.name;
    button.addEventListener("click", () => {
      chosen = preset.name;
      for (const id of LINK_SLIDERS) input(id).valueAsNumber = preset[id] * SLIDERS[id].scale;
      update();
    });
    find("#presets").append(button);
    return { preset, button };
  });

  function update(): void {
    for (const [id, { unit }] of Object.entries(SLIDERS)) {
      const { value, min, max, style } = input(id);
      style.setProperty("--filled", `${(100 * (+value - +min)) / (+max - +min)}%`);
      find(`#${id} + output`).textContent = `${value} ${unit}`;
    }
    for (const { preset, button } of buttons) {
      const isSame = LINK_SLIDERS.every((id) => Math.abs(read(id) - preset[id]) < 1e-9);
      button.setAttribute("aria-pressed", String(isSame && preset.name === chosen));
    }
    onChange({
      preset: chosen,
      delay: read("delay"),
      jitter: read("jitter"),
      loss: read("loss"),
      budget: read("budget"),
      interpolation: input("interpolation").checked,
      prediction: input("prediction").checked,
      lagCompensation: input("lagCompensation").checked,
    });
  }

  addEventListener("input", update);
  // After a click, the arrows and the space bar should go on steering the player.
  addEventListener("click", ({ detail }) => {
    if (detail > 0) setTimeout(() => (document.activeElement as HTMLElement | null)?.blur());
  });
  buttons.find(({ preset }) => preset.name === chosen)?.button.click();
}
