// Draws one machine's scene.

import { drawBackdrop } from "./backdrop";
import { colors, font, milliseconds, type Pen, penOf, Surface } from "./dom";
import type { Figure, Level, Point, Rect, Scene, Tracer } from "./report";
import { box, circle, fill, line, paint, stroke } from "./shapes";

/** The seconds for which each effect shows. */
const TRACER_TIME = 0.35;
const FLASH_TIME = 0.15;
const HITBOX_TIME = 1.1;
const VISITOR = 1;

const colorOf = (player: number) => (player === VISITOR ? colors.you : colors.other);

export class View {
  private readonly surface: Surface;
  private readonly pen: Pen;
  private readonly backdrop = document.createElement("canvas");
  private readonly isBlueprint: boolean;

  /** `player` is whose client this is, or null for the server. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly level: Level,
    private readonly player: number | null,
  ) {
    this.surface = new Surface(canvas);
    this.pen = this.surface.pen;
    this.isBlueprint = player === null;
  }

  toWorld(x: number, y: number): Point {
    return [x / this.scale, this.level.bounds.top - y / this.scale];
  }

  draw(scene: Scene, truth: Scene, now: number): void {
    const { pen, surface, backdrop, level } = this;
    if (!surface.isOnScreen) return;
    const isResized = surface.begin();
    pen.transform(this.scale, 0, 0, -this.scale, 0, this.scale * level.bounds.top);
    const world = pen.getTransform();
    if (isResized) {
      Object.assign(backdrop, { width: this.canvas.width, height: this.canvas.height });
      penOf(backdrop).setTransform(world);
      drawBackdrop(penOf(backdrop), level, this.isBlueprint);
    }
    pen.resetTransform();
    pen.drawImage(backdrop, 0, 0);
    pen.setTransform(world);
    pen.lineCap = "round";

    pen.fillStyle = this.isBlueprint ? "#5f7fcc" : "#ffe9b899";
    for (const [x, y] of scene.fireflies) pen.fillRect(x - 0.035, y - 0.035, 0.07, 0.07);
    if (scene.door) this.drawDoor(scene.door);
    if (scene.lift) this.drawLift(scene.lift);
    if (!this.isBlueprint) this.drawTruth(truth);
    for (const tracer of scene.shots) this.drawTracer(tracer, now - tracer.time);
    const isStruck = (id: number) =>
      scene.shots.some(({ shot, time }) => shot.hit === id && now - time < FLASH_TIME);
    for (const drone of scene.drones) this.drawDrone(drone, isStruck(drone.id));
    for (const avatar of scene.avatars) this.drawAvatar(avatar, isStruck(avatar.id));
    for (const tracer of scene.shots) this.drawVerdict(tracer, scene, now - tracer.time);
  }

  /** CSS pixels to a metre. */
  private get scale(): number {
    return this.surface.width / this.level.bounds.right;
  }

  private drawDoor(door: Rect): void {
    const { pen, level } = this;
    const isShut = door.bottom < 0.01;
    box(pen, { ...door, top: Math.min(door.top, level.wall.bottom) }, 0.04);
    paint(pen, this.isBlueprint, "#c9cff5", colors.text);
    circle(pen, [(door.left + door.right) / 2, level.wall.bottom + 0.4], 0.14);
    fill(pen, isShut ? colors.drone : colors.other);
  }

  private drawLift(lift: Rect): void {
    box(this.pen, lift);
    paint(this.pen, this.isBlueprint, "#c9cff5", colors.text);
  }

  private drawTruth(truth: Scene): void {
    const { pen, level } = this;
    pen.setLineDash([0.1, 0.16]);
    for (const { position } of truth.drones) {
      circle(pen, position, level.droneRadius - 0.07);
      stroke(pen, `${colors.drone}90`, 0.04);
    }
    for (const { id, position } of truth.avatars) {
      circle(pen, position, level.avatarRadius - 0.03);
      stroke(pen, `${colorOf(id)}c0`, 0.045);
    }
    pen.setLineDash([]);
  }

  private drawDrone({ position }: Figure, isStruck: boolean): void {
    const { pen } = this;
    const [x, y] = position;
    const radius = this.level.droneRadius;
    const color = isStruck ? colors.text : colors.drone;
    for (const side of [-1, 1]) {
      line(pen, position, [x + side * 0.55, y + 0.36], color, 0.06);
      line(pen, [x + side * 0.33, y + 0.44], [x + side * 0.8, y + 0.44], color, 0.06);
    }
    circle(pen, position, radius - 0.04);
    paint(pen, this.isBlueprint, color, color);
    circle(pen, position, 0.21);
    paint(pen, this.isBlueprint, colors.page, color);
    circle(pen, position, 0.09);
    fill(pen, colors.text);
  }

  private drawAvatar({ id, position, velocity }: Figure, isStruck: boolean): void {
    const { pen } = this;
    const [x, y] = position;
    const color = isStruck ? colors.text : colorOf(id);
    const lean = Math.max(-1, Math.min(1, velocity[0] / 5));
    const tip: Point = [x - 0.22 * lean, y + 0.78];
    line(pen, position, tip, color, 0.05);
    circle(pen, tip, 0.08);
    fill(pen, color);
    circle(pen, position, this.level.avatarRadius);
    paint(pen, this.isBlueprint, color, color);
    const face = x + 0.13 * lean;
    box(pen, { left: face - 0.3, right: face + 0.3, bottom: y - 0.08, top: y + 0.24 }, 0.16);
    fill(pen, colors.page);
    for (const side of [-0.12, 0.12]) {
      circle(pen, [face + side, y + 0.08], 0.06);
      fill(pen, colors.text);
    }
  }

  private drawTracer({ shot, isJudged }: Tracer, age: number): void {
    // The shooter drew its own tracer when it fired.
    if (age >= TRACER_TIME || (isJudged && shot.shooter === this.player)) return;
    const { pen } = this;
    pen.globalAlpha = 1 - age / TRACER_TIME;
    line(pen, shot.from, shot.to, `${colorOf(shot.shooter)}50`, 0.22);
    line(pen, shot.from, shot.to, colorOf(shot.shooter), 0.07);
    circle(pen, shot.to, 0.12);
    fill(pen, colors.text);
    pen.globalAlpha = 1;
  }

  /** The hitbox as the server judged it, and on the server a line to where its owner is by now. */
  private drawVerdict({ shot, isJudged }: Tracer, scene: Scene, age: number): void {
    const isShown = shot.shooter === (this.player ?? VISITOR);
    if (!isJudged || !shot.target || !isShown || age >= HITBOX_TIME) return;
    const { pen, level } = this;
    const drone = scene.drones.find(({ id }) => id === shot.target);
    const target = drone ?? scene.avatars.find(({ id }) => id === shot.target);
    const radius = drone ? level.droneRadius : level.avatarRadius;
    pen.globalAlpha = Math.min(1, 3 * (1 - age / HITBOX_TIME));
    if (this.isBlueprint && target) {
      pen.setLineDash([0.02, 0.16]);
      line(pen, shot.hitbox, target.position, colors.hitbox, 0.06);
      pen.setLineDash([]);
    }
    line(pen, shot.from, shot.to, `${colors.hitbox}48`, 0.03);
    circle(pen, shot.hitbox, radius);
    if (shot.hit) fill(pen, `${colors.hitbox}38`);
    stroke(pen, colors.hitbox, 0.07);
    const verdict = shot.hit ? "hit" : "miss";
    const rewind = shot.rewind > 0 ? `rewound ${milliseconds(shot.rewind)}` : "not rewound";
    this.label(this.isBlueprint ? `${verdict}, ${rewind}` : verdict, shot.hitbox, radius);
    pen.globalAlpha = 1;
  }

  private label(text: string, [x, y]: Point, radius: number): void {
    const { pen, scale } = this;
    const size = Math.max(9, scale / 2);
    pen.save();
    pen.scale(1 / scale, -1 / scale);
    pen.font = `600 ${size}px ${font}`;
    const width = pen.measureText(text).width;
    const left = Math.max(4, Math.min(x * scale - width / 2, this.surface.width - width - 4));
    pen.fillStyle = colors.hitbox;
    pen.strokeStyle = `${colors.page}c0`;
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    const baseline = (radius - y) * scale + size + 3;
    pen.strokeText(text, left, baseline);
    pen.fillText(text, left, baseline);
    pen.restore();
  }
}
