// Joins screenshots into a GIF whose frames hold only what has changed.

import gifenc from "gifenc";
import { PNG } from "pngjs";

const UNCHANGED = 255;
const KEEP_LAST_FRAME = 1;

/**
 * @param {Buffer[]} screenshots
 * @param {number} delay The milliseconds for which each shows.
 */
export function encodeGif(screenshots, delay) {
  const samples = screenshots.filter((_, index) => index % 20 === 0);
  const pixels = new Uint8Array(Buffer.concat(samples.map((png) => PNG.sync.read(png).data)));
  const palette = gifenc.quantize(pixels, UNCHANGED);
  const nearest = new Uint8Array(1 << 24).fill(UNCHANGED);
  const gif = gifenc.GIFEncoder();
  /** @type {Uint8Array | undefined} */
  let shown;
  for (const screenshot of screenshots) {
    const { data, width, height } = PNG.sync.read(screenshot);
    const isFirst = !shown;
    shown ??= new Uint8Array(width * height).fill(UNCHANGED);
    const changes = new Uint8Array(shown.length);
    for (let at = 0; at < shown.length; at++) {
      const color = data.readUIntBE(4 * at, 3);
      if (nearest[color] === UNCHANGED) {
        nearest[color] = gifenc.nearestColorIndex(palette, [...data.subarray(4 * at, 4 * at + 3)]);
      }
      const index = nearest[color] ?? 0;
      changes[at] = index === shown[at] ? UNCHANGED : index;
      shown[at] = index;
    }
    gif.writeFrame(changes, width, height, {
      palette: isFirst ? palette : undefined,
      delay,
      transparent: !isFirst,
      transparentIndex: UNCHANGED,
      dispose: KEEP_LAST_FRAME,
    });
  }
  gif.finish();
  return gif.bytes();
}
