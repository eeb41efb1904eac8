// A scrolling plot of the last seconds.

import { colors, find, font, Surface, setText } from "./dom";

const SPAN = 8;
const MARGIN = { left: 14, right: 58, top: 12, bottom: 14 };
/** The seconds in which the scale goes most of the way to a new size. */
const SCALE_TIME = 0.15;

/** Marks stand on the time axis, whatever their value. */
type Style = "line" | "area" | "dots" | "marks";

export class Series {
  readonly points: { time: number; value: number }[] = [];
  readonly legend = document.createElement("span");

  constructor(
    readonly color: string,
    readonly style: Style,
  ) {
    this.legend.style.color = color;
  }

  add(time: number, value: number): void {
    this.points.push({ time, value });
  }

  dropBefore(time: number): void {
    while ((this.points[0]?.time ?? time) < time) this.points.shift();
  }

  name(text: string): void {
    setText(this.legend, text);
  }
}

export class Plot {
  private readonly surface: Surface;
  private readonly caption: HTMLElement;
  private readonly all: Series[] = [];
  private top: number;
  private time = 0;

  /** The scale is `least`, doubled until everything fits. */
  constructor(
    selector: string,
    private readonly unit: string,
    private readonly least: number,
  ) {
    this.surface = new Surface(find(`${selector} canvas`));
    this.caption = find(`${selector} figcaption`);
    this.top = least;
  }

  series(color: string, style: Style): Series {
    const series = new Series(color, style);
    this.all.push(series);
    this.caption.append(series.legend);
    return series;
  }

  draw(now: number): void {
    let wanted = this.least;
    for (const series of this.all) {
      series.dropBefore(now - SPAN);
      for (const { value } of series.points) while (value > wanted) wanted *= 2;
    }
    this.top += (wanted - this.top) * Math.min(1, (now - this.time) / SCALE_TIME);
    this.time = now;
    if (!this.surface.isOnScreen) return;

    this.surface.begin();
    const { pen, width, height } = this.surface;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = (time: number) => right - ((now - time) / SPAN) * (right - MARGIN.left);
    const y = (value: number) => bottom - (value / this.top) * (bottom - MARGIN.top);
    pen.fillStyle = colors.card;
    pen.fillRect(0, 0, width, height);
    pen.font = `11px ${font}`;
    for (const value of [0, wanted / 2, wanted]) {
      pen.fillStyle = colors.line;
      pen.fillRect(MARGIN.left, Math.round(y(value)), right - MARGIN.left, 1);
      pen.fillStyle = colors.dim;
      pen.fillText(value ? `${value} ${this.unit}` : "0", right + 7, y(value) + 4);
    }

    for (const { points, color, style } of this.all) {
      pen.fillStyle = pen.strokeStyle = color;
      if (style === "dots") {
        for (const { time, value } of points) pen.fillRect(x(time) - 1, y(value) - 1, 2, 2);
      } else if (style === "marks") {
        for (const { time } of points) pen.fillRect(x(time) - 1, bottom - 2, 2, 9);
      } else if (points[0]) {
        pen.beginPath();
        for (const { time, value } of points) pen.lineTo(x(time), y(value));
        pen.lineWidth = 2;
        pen.lineJoin = "bevel";
        pen.stroke();
        if (style !== "area") continue;
        pen.lineTo(right, bottom);
        pen.lineTo(x(points[0].time), bottom);
        pen.fillStyle = `${color}28`;
        pen.fill();
      }
    }
  }
}
