// The four plots of the visitor's client.

import { colors, milliseconds } from "./dom";
import { Plot, Series } from "./plot";
import type { Report } from "./report";

/** The seconds between the points of a line, and between redraws. */
const INTERVAL = 0.03;

export class Plots {
  private readonly arrivals = new Plot("#arrivals", "ms", 50);
  private readonly transit = this.arrivals.series(colors.server, "dots");
  private readonly lost = this.arrivals.series(colors.drone, "marks");
  private readonly playback = this.arrivals.series(colors.other, "line");

  private readonly delays = new Plot("#delays", "ms", 50);
  private readonly roundTrip = this.delays.series(colors.server, "line");
  private readonly buffer = this.delays.series(colors.other, "area");

  private readonly corrections = new Plot("#corrections", "cm", 50);
  private readonly rollbacks = this.corrections.series(colors.drone, "marks");
  private readonly error = this.corrections.series(colors.you, "area");

  private readonly bytes = new Plot("#bytes", "kB/s", 10);
  private readonly down = this.bytes.series(colors.server, "area");
  private readonly up = this.bytes.series(colors.you, "line");
  private readonly budget = this.bytes.series(colors.dim, "line");

  private readonly sentDown = new Series(colors.dim, "dots");
  private readonly sentUp = new Series(colors.dim, "dots");
  private corrected = 0;
  private drawnAt = Number.NEGATIVE_INFINITY;

  update({ time, traffic, clients: [client] }: Report, budget: number): void {
    for (const transit of traffic.arrivals) this.transit.add(time, 1000 * transit);
    if (traffic.lost) this.lost.add(time, 0);
    if (client.corrections > this.corrected) this.rollbacks.add(time, 0);
    this.corrected = client.corrections;
    this.sentDown.add(time, traffic.bytesDown / 1000);
    this.sentUp.add(time, traffic.bytesUp / 1000);
    if (time - this.drawnAt < INTERVAL) return;

    this.drawnAt = time;
    this.playback.add(time, 1000 * Math.max(0, client.delay));
    this.roundTrip.add(time, 1000 * client.roundTrip);
    this.buffer.add(time, 1000 * Math.max(0, client.jitterBuffer));
    this.error.add(time, 100 * client.error);
    this.down.add(time, lastSecond(this.sentDown, time));
    this.up.add(time, lastSecond(this.sentUp, time));
    this.budget.add(time, budget / 1000);
    for (const plot of [this.arrivals, this.delays, this.corrections, this.bytes]) plot.draw(time);
  }

  writeLegends({ clients: [client] }: Report): void {
    const latest = ({ points }: Series) => (points.at(-1)?.value ?? 0).toFixed(1);
    this.transit.name("transit time");
    this.lost.name("lost");
    this.playback.name("render delay");
    this.roundTrip.name(`round trip ${milliseconds(client.roundTrip)}`);
    this.buffer.name(`jitter buffer ${milliseconds(client.jitterBuffer)}`);
    this.rollbacks.name(`rollbacks ${client.corrections}`);
    this.error.name("error being faded");
    this.down.name(`down ${latest(this.down)}`);
    this.up.name(`up ${latest(this.up)}`);
    this.budget.name("budget");
  }
}

function lastSecond(series: Series, now: number): number {
  // Just short of a second, or the packet of exactly a second ago would flicker in and out.
  series.dropBefore(now - 0.995);
  return series.points.reduce((sum, { value }) => sum + value, 0);
}
