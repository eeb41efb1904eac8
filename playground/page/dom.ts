// Small helpers over the document.

export function find<Found extends HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function milliseconds(seconds: number): string {
  return `${Math.round(seconds * 1000)} ms`;
}

const style = getComputedStyle(document.documentElement);
const color = (name: string) => style.getPropertyValue(`--${name}`).trim();
export const colors = {
  page: color("page"),
  card: color("card"),
  line: color("line"),
  text: color("text"),
  dim: color("dim"),
  you: color("you"),
  other: color("other"),
  server: color("server"),
  drone: color("drone"),
  hitbox: color("hitbox"),
};
export const font = style.fontFamily;

export type Pen = CanvasRenderingContext2D;

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) throw new Error("this browser has no 2D canvas");
  return pen;
}

/** A canvas that keeps a pixel for each of the screen's, up to two for each CSS pixel. */
export class Surface {
  readonly pen: Pen;
  /** In CSS pixels. */
  width = 0;
  height = 0;
  isOnScreen = true;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.pen = penOf(canvas);
    const measure = () => {
      [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    };
    measure();
    new ResizeObserver(measure).observe(canvas);
    new IntersectionObserver((changes) => {
      this.isOnScreen = changes.at(-1)?.isIntersecting ?? true;
    }).observe(canvas);
  }

  /** Begins a picture, in CSS pixels. Says whether the size has changed. */
  begin(): boolean {
    const ratio = Math.min(devicePixelRatio, 2);
    const width = Math.max(1, Math.round(this.width * ratio));
    const height = Math.max(1, Math.round(this.height * ratio));
    const isResized = width !== this.canvas.width || height !== this.canvas.height;
    if (isResized) Object.assign(this.canvas, { width, height });
    this.pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    return isResized;
  }
}
