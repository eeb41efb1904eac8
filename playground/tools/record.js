// Writes the frames of the README's animation, 25 to a second, while the bots play.
//   node record.js PAGE FOLDER

import { launch, Visit } from "./browser.js";

const [path, folder] = process.argv.slice(2);
if (!path || !folder) throw new Error("usage: node record.js PAGE FOLDER");

const FRAMES = 200;
const browser = await launch();
const visit = await Visit.open(browser, path, { viewport: { width: 1200, height: 860 } });
const plots = await visit.page.locator("#plots").boundingBox();
if (!plots) throw new Error("the plots are not shown");
const clip = { x: 0, y: 0, width: 1200, height: Math.ceil(plots.y + plots.height) + 20 };

// Long enough to fill the plots.
await visit.play(12, 0.02);
for (let frame = 0; frame < FRAMES; frame++) {
  await visit.play(0.04, 0.02);
  await visit.page.screenshot({ path: `${folder}/${String(frame).padStart(3, "0")}.png`, clip });
}
await browser.close();
if (visit.faults.length > 0) throw new Error(visit.faults.join("\n"));
