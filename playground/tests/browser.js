// The built page in Chromium, worked as a visitor would work it.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { launch, Visit } from "../tools/browser.js";

/** @typedef {import("../page/report").Report} Report */

const path = process.env.PLAYGROUND_PAGE;
assert(path, "run this through `scripts/test browser`");
const DESKTOP = { viewport: { width: 1366, height: 900 } };
const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

const browser = await launch();
after(() => browser.close());

/**
 * A test that begins with both players in the game.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {(visit: Visit, page: import("playwright-core").Page) => Promise<void>} body
 */
const visitTest = (name, device, body) =>
  test(name, async () => {
    const visit = await Visit.open(browser, path, device);
    try {
      await visit.play(2);
      await body(visit, visit.page);
      assert.deepEqual(visit.faults, []);
    } finally {
      await visit.page.close();
    }
  });

/** @param {Report[]} reports */
function last(reports) {
  const report = reports.at(-1);
  assert(report);
  return report;
}

/** Where the visitor's client drew the visitor. @param {Report[]} reports */
function place(reports) {
  const avatar = last(reports).clients[0].scene.avatars.find(({ id }) => id === 1);
  assert(avatar);
  return { x: avatar.position[0], y: avatar.position[1] };
}

/** The share of frames in which the visitor's drones stood still. @param {Report[]} reports */
function frozenShare(reports) {
  const drones = reports.map(({ clients }) => JSON.stringify(clients[0].scene.drones));
  return drones.filter((now, index) => now === drones[index - 1]).length / drones.length;
}

/** @param {Visit} visit */
async function assertPlaying(visit) {
  const reports = await visit.play(0.5);
  for (const { scene } of last(reports).clients) {
    assert.deepEqual([scene.avatars.length, scene.drones.length], [2, 3]);
  }
  assert(frozenShare(reports) < 0.2);
  assert.equal(await visit.page.locator(".notice:visible").count(), 0);
}

/** The highest drone as the visitor's client draws it, in its canvas. @param {Visit} visit */
async function droneOnScreen(visit) {
  const { drones } = last(await visit.play(0.1)).clients[0].scene;
  const [x, y] = drones.sort((a, b) => b.position[1] - a.position[1])[0]?.position ?? [0, 0];
  const scale = (await visit.page.locator("#you canvas").evaluate((it) => it.clientWidth)) / 16;
  return { x: x * scale, y: (10.5 - y) * scale };
}

/** How many pixels of a canvas have exactly a colour. @param {Visit} visit @param {string} selector @param {string} color */
function countPixels(visit, selector, color) {
  return visit.page.locator(`${selector} canvas`).evaluate((canvas, color) => {
    if (!(canvas instanceof HTMLCanvasElement)) return 0;
    const hex = getComputedStyle(canvas).getPropertyValue(color).slice(1);
    const wanted = [0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
    const data =
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += Number(wanted.every((part, index) => data[at + index] === part));
    }
    return count;
  }, color);
}

visitTest("a bot plays, and every view and plot is drawn", DESKTOP, async (visit, page) => {
  assert(Math.max(...(await visit.play(8, 1 / 30)).map((report) => place([report]).y)) > 4);
  assert(await page.locator("#pilot").isVisible());
  for (const view of ["#you", "#server", "#other"]) {
    assert((await countPixels(visit, view, "--drone")) > 5, view);
  }
  const plots = {
    "#arrivals": "--other",
    "#delays": "--server",
    "#corrections": "--you",
    "#bytes": "--you",
  };
  for (const [plot, color] of Object.entries(plots)) {
    assert((await countPixels(visit, plot, color)) > 20, plot);
  }
  await page.screenshot({ path: `${dirname(path)}/desktop.png` });
});

visitTest("keys walk and jump, and a click shoots", DESKTOP, async (visit, page) => {
  await page.keyboard.press("d");
  await visit.play(1.5);
  assert(await page.locator("#pilot").isHidden());
  const start = place(await visit.play(0.1));
  await page.keyboard.down("ArrowLeft");
  assert(place(await visit.play(0.25)).x < start.x - 0.5);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  assert(place(await visit.play(0.25)).y > start.y + 1);

  await page.locator("#you canvas").click({ position: await droneOnScreen(visit) });
  const { server } = last(await visit.play(0.5));
  const shot = server.scene.shots.findLast(({ shot }) => shot.shooter === 1)?.shot;
  assert(shot?.hit && shot.rewind > 0.15, JSON.stringify(shot));
  assert((await countPixels(visit, "#server", "--hitbox")) > 10);
});

visitTest("a phone shows it all, and plays by touch", PHONE, async (visit, page) => {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, PHONE.viewport.width);
  await page.getByLabel("Walk right").tap();
  const start = place(await visit.play(1.5));

  const touch = await page.context().newCDPSession(page);
  const fingers = [];
  for (const action of ["left", "jump"]) {
    const box = await page.locator(`[data-action=${action}]`).boundingBox();
    assert(box && box.y + box.height < PHONE.viewport.height);
    fingers.push({ x: box.x + 20, y: box.y + 20 });
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers });
  }
  const moved = place(await visit.play(0.3));
  assert(moved.x < start.x - 0.3 && moved.y > start.y + 1, JSON.stringify([start, moved]));
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await page.locator("#you canvas").tap({ position: await droneOnScreen(visit) });
  const { shots } = last(await visit.play(0.5)).server.scene;
  assert(shots.some(({ shot }) => shot.shooter === 1 && shot.hit));
  await page.screenshot({ path: `${dirname(path)}/phone.png` });
});

visitTest("nothing is cut off at any width", DESKTOP, async (visit, page) => {
  await visit.play(12, 0.1);
  for (const width of [360, 701, 1101, 1920]) {
    await page.setViewportSize({ width, height: 900 });
    const cut = await page
      .locator("html, .card, button, output, figcaption")
      .evaluateAll((all) =>
        all
          .filter((it) => it.scrollWidth > it.clientWidth)
          .map((it) => it.textContent?.slice(0, 60)),
      );
    assert.deepEqual(cut, [], `at ${width} pixels`);
  }
});

visitTest("presets and sliders set the link", DESKTOP, async (visit, page) => {
  const traffic = async () => {
    await visit.play(2, 0.05);
    return (await visit.play(2, 0.05)).map((report) => report.traffic);
  };
  await page.getByRole("button", { name: "perfect" }).click();
  await page.locator("#delay").fill("120");
  assert.equal(await page.locator("#presets [aria-pressed=true]").count(), 0);
  const transits = (await traffic()).flatMap(({ arrivals }) => arrivals);
  assert(transits.length > 30 && transits.every((it) => Math.abs(it - 0.12) < 1e-6));

  await page.locator("#jitter").fill("30");
  await page.locator("#loss").fill("30");
  await page.locator("#budget").fill("3");
  const rough = await traffic();
  assert(rough.some(({ arrivals }) => arrivals.some((it) => it > 0.15)));
  assert(rough.filter(({ lost }) => lost).length > 4);
  const bytes = rough.reduce((sum, { bytesDown }) => sum + bytesDown, 0);
  assert(bytes < 7000, `${bytes} bytes in two seconds`);
});

visitTest("each switch changes what its line says", DESKTOP, async (visit, page) => {
  await page.locator("#prediction").uncheck();
  await page.locator("#lagCompensation").uncheck();
  const { clients, server } = last(await visit.play(2));
  assert(clients[0].lead < -0.075 && clients[1].lead > 0.05);
  assert.match(await page.locator("#prediction-fact").innerText(), /behind the server/);
  assert.equal(server.scene.shots.findLast(({ shot }) => shot.shooter === 1)?.shot?.rewind, 0);
  await page.locator("#interpolation").uncheck();
  assert(frozenShare(await visit.play(1)) > 0.5);
});

visitTest("play goes on after a stall, a restart and a rejoin", DESKTOP, async (visit, page) => {
  const mishaps = { "#stall": "#you", "#restart": "#server", "#rejoin": "#you" };
  for (const [button, view] of Object.entries(mishaps)) {
    await page.locator(button).click();
    await visit.play(0.5, 0.05);
    assert(await page.locator(`${view} .notice`).isVisible(), button);
    await visit.play(3, 0.05);
    await assertPlaying(visit);
  }
});

visitTest("it recovers from a hidden tab, with no key stuck", DESKTOP, async (visit, page) => {
  for (const seconds of [5, 600]) {
    await page.keyboard.down("d");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await visit.play(seconds, seconds);
    await visit.play(3, 0.05);
    await assertPlaying(visit);
    const walks = (await visit.play(1, 0.05)).map(({ server }) =>
      server.scene.avatars.find(({ id }) => id === 1),
    );
    assert(walks.some((avatar) => avatar?.velocity[0] === 0 && avatar.position[0] < 4.5));
    await page.keyboard.up("d");
  }
});

test("it runs on the browser's own frames", async (context) => {
  const visit = await Visit.open(browser, path, DESKTOP, { inRealTime: true });
  await visit.page.locator("#you .facts").getByText("self").waitFor();
  const session = await visit.page.context().newCDPSession(visit.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const frames = 600;
  const elapsed = await visit.page.evaluate(async (frames) => {
    const start = performance.now();
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
  }, frames);
  const { metrics } = await session.send("Performance.getMetrics");
  const busy = metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  const cost = ((1000 * busy) / frames).toFixed(1);
  context.diagnostic(
    `${(frames / elapsed).toFixed(1)} frames a second, each ${cost} ms of the main thread`,
  );
  assert((await visit.page.locator("#hits .hit").count()) > 0);
  assert.deepEqual(visit.faults, []);
});
