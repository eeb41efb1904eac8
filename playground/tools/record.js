// Records the README's animation, at 25 frames a second, while the bots play.
//   node record.js PAGE GIF

import { writeFile } from "node:fs/promises";
import { launch, Visit } from "./browser.js";
import { encodeGif } from "./gif.js";

const [path, output] = process.argv.slice(2);
if (!path || !output) throw new Error("usage: node record.js PAGE GIF");

const FRAMES = 125;
const browser = await launch();
const visit = await Visit.open(browser, path, { viewport: { width: 1200, height: 860 } });
const last = await visit.page.locator("#switches").boundingBox();
if (!last) throw new Error("the switches are not shown");
const clip = { x: 0, y: 0, width: 1200, height: Math.ceil(last.y + last.height) + 11 };

// By then the bots are apart, and one is about to take the lift.
await visit.play(12, 0.02);
const screenshots = [];
for (let frame = 0; frame < FRAMES; frame++) {
  await visit.play(0.04, 0.02);
  screenshots.push(await visit.page.screenshot({ clip }));
}
await browser.close();
if (visit.faults.length > 0) throw new Error(visit.faults.join("\n"));
await writeFile(output, encodeGif(screenshots, 40));
