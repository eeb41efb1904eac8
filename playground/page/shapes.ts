// Paths in world coordinates, and the two looks in which they are painted.

import { colors, type Pen } from "./dom";
import type { Point, Rect } from "./report";

export function circle(pen: Pen, [x, y]: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function box(pen: Pen, { left, right, bottom, top }: Rect, radius = 0.08): void {
  pen.beginPath();
  pen.roundRect(left, bottom, right - left, top - bottom, radius);
}

export function line(pen: Pen, from: Point, to: Point, color: string, width: number): void {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  stroke(pen, color, width);
}

export function fill(pen: Pen, color: string | CanvasGradient): void {
  pen.fillStyle = color;
  pen.fill();
}

export function stroke(pen: Pen, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

/** Fills the path on a client. The server draws nothing, so its view is a blueprint, in outline. */
export function paint(
  pen: Pen,
  isBlueprint: boolean,
  color: string,
  outline = colors.server,
): void {
  fill(pen, isBlueprint ? "#101d45" : color);
  if (isBlueprint) stroke(pen, outline, 0.05);
}
