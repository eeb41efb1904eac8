// Reads input, runs a frame of the game, and draws what it reports.

import { writeCaptions } from "./captions";
import { find } from "./dom";
import { Game } from "./game";
import { Controller } from "./input";
import { Plots } from "./plots";
import { watchSettings } from "./settings";
import { View } from "./view";

/** Figures that changed in every frame could not be read. */
const CAPTION_INTERVAL = 0.15;

async function start(): Promise<void> {
  const game = await Game.load(find("#wasm").textContent ?? "");
  const { level, presets } = game.describe();
  const you = new View(find("#you canvas"), level, 1);
  const server = new View(find("#server canvas"), level, null);
  const other = new View(find("#other canvas"), level, 2);
  const controller = new Controller(you, find("#pad"));
  const plots = new Plots();
  const pilot = find("#pilot");

  let budget = 0;
  watchSettings(presets, (settings) => {
    budget = settings.budget;
    game.configure(settings);
  });
  for (const mishap of ["stall", "restart", "rejoin"] as const) {
    find(`#${mishap}`).addEventListener("click", () => game.cause(mishap));
  }

  let captionsDue = 0;
  // A hidden tab gets no frames. The time is passed on as it is, and the library recovers.
  requestAnimationFrame(function frame(timestamp) {
    const input = controller.take();
    const report = game.frame(timestamp / 1000, input);
    const { time, clients } = report;
    const truth = report.server.scene;
    you.draw(clients[0].scene, truth, time);
    server.draw(truth, truth, time);
    other.draw(clients[1].scene, truth, time);
    plots.update(report, budget);
    if (time >= captionsDue) {
      captionsDue = time + CAPTION_INTERVAL;
      pilot.hidden = input !== null;
      plots.writeLegends(report);
      writeCaptions(report);
    }
    dispatchEvent(new CustomEvent("playground-frame", { detail: report }));
    requestAnimationFrame(frame);
  });
}

function showFailure(message: string): void {
  const failure = find("#failure");
  failure.textContent = `The playground has stopped: ${message}`;
  failure.hidden = false;
}

addEventListener("error", (event) => showFailure(event.message));
start().catch((error) => showFailure(String(error)));
