// The part of a view that never moves, in world coordinates.

import { colors, type Pen } from "./dom";
import type { Level } from "./report";
import { box, circle, fill, line, paint } from "./shapes";

const STEEL = "#151a36";
const EDGE = "#8a92cf";

export function drawBackdrop(pen: Pen, level: Level, isBlueprint: boolean): void {
  const { bounds, shaft, crate, sensor } = level;
  (isBlueprint ? drawGrid : drawDusk)(pen, level);

  const rail = isBlueprint ? "#34508f" : "#1d2145";
  const [left, right] = [shaft.left + 0.9, shaft.right - 0.9];
  for (const x of [left, right]) line(pen, [x, 0], [x, shaft.top], rail, 0.08);
  for (let y = 0; y < shaft.top; y += 0.9) {
    line(pen, [left, y], [right, y + 0.45], rail, 0.05);
    line(pen, [right, y + 0.45], [left, y + 0.9], rail, 0.05);
  }

  const ground = { left: -1, right: bounds.right + 1, bottom: -2, top: bounds.bottom };
  for (const rect of [level.wall, ...level.ledges, crate, ground]) {
    box(pen, rect);
    paint(pen, isBlueprint, rect === ground ? "#0c1024" : STEEL);
    if (isBlueprint || rect === level.wall) continue;
    box(pen, { ...rect, bottom: rect.top - 0.07 }, 0.03);
    fill(pen, EDGE);
  }
  const brace = isBlueprint ? rail : "#3b4278";
  line(pen, [crate.left + 0.2, 0.2], [crate.right - 0.2, crate.top - 0.25], brace, 0.07);
  line(pen, [crate.right - 0.2, 0.2], [crate.left + 0.2, crate.top - 0.25], brace, 0.07);
  pen.setLineDash([0.22, 0.16]);
  line(pen, [sensor.left, -0.04], [sensor.right, -0.04], colors.text, 0.08);
  pen.setLineDash([]);
}

function drawGrid(pen: Pen, { bounds }: Level): void {
  box(pen, { ...bounds, top: bounds.top + 1 }, 0);
  fill(pen, "#0c1636");
  for (let at = 1; at < bounds.right; at++) {
    const color = at % 4 === 0 ? "#1f3266" : "#15234d";
    line(pen, [at, 0], [at, bounds.top], color, 0.035);
    line(pen, [0, at], [bounds.right, at], color, 0.035);
  }
}

function drawDusk(pen: Pen, { bounds }: Level): void {
  const sky = pen.createLinearGradient(0, bounds.top, 0, 0);
  for (const [at, color] of ["#11153a", "#231f58", "#4b2c72", "#9b4478", "#e8796b"].entries()) {
    sky.addColorStop(at / 4, color);
  }
  box(pen, { ...bounds, top: bounds.top + 1 }, 0);
  fill(pen, sky);
  for (const [radius, color] of [
    [2.3, "#ffc79a14"],
    [1.7, "#ffc79a22"],
    [1.15, "#f7b394"],
  ] as const) {
    circle(pen, [6.3, 2.6], radius);
    fill(pen, color);
  }
  for (const [layer, color] of ["#69376f", "#472c62", "#2e2452"].entries()) {
    pen.beginPath();
    pen.moveTo(0, 0);
    for (let x = 0; x <= bounds.right; x += 0.125) {
      const waves =
        0.5 * Math.sin(0.5 * x + 1.2 + 2.3 * layer) + 0.2 * Math.sin(1.3 * x + 4 * layer);
      pen.lineTo(x, 2.7 - 0.8 * layer + waves);
    }
    pen.lineTo(bounds.right, 0);
    fill(pen, color);
  }
}
