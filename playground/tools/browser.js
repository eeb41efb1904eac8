// Opens the playground in Chromium, with frames that run only when they are asked for.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("../page/report").Report} Report */
/** @typedef {{ now: number, next?: FrameRequestCallback }} Frames */

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
}

export class Visit {
  /** Uncaught errors, and requests for anything but the page. @type {string[]} */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      const isOwn = request.isNavigationRequest() || request.url().startsWith("data:");
      if (!isOwn) this.faults.push(`fetched ${request.url()}`);
    });
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} path
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {{ inRealTime?: boolean }} options
   */
  static async open(browser, path, device, { inRealTime = false } = {}) {
    const visit = new Visit(await browser.newPage(device));
    visit.page.setDefaultTimeout(120_000);
    if (!inRealTime) {
      await visit.page.addInitScript(() => {
        /** @type {Frames} */
        const frames = { now: 0 };
        Reflect.set(window, "manualFrames", frames);
        window.requestAnimationFrame = (callback) => {
          frames.next = callback;
          return 0;
        };
      });
    }
    await visit.page.goto(pathToFileURL(path).href);
    await visit.page.locator("#presets [aria-pressed=true]").waitFor();
    await visit.page.evaluate(() => document.fonts.ready);
    return visit;
  }

  /**
   * Runs frames, and gives their reports.
   * @param {number} seconds
   * @param {number} interval The seconds from one frame to the next.
   * @returns {Promise<Report[]>}
   */
  async play(seconds, interval = 1 / 60) {
    const run = (/** @type {{ count: number, interval: number }} */ { count, interval }) => {
      /** @type {Frames} */
      const frames = Reflect.get(window, "manualFrames");
      /** @type {Report[]} */
      const reports = [];
      const keep = (/** @type {Event} */ event) => reports.push(Reflect.get(event, "detail"));
      addEventListener("playground-frame", keep);
      for (let frame = 0; frame < count; frame++) {
        frames.now += 1000 * interval;
        frames.next?.(frames.now);
      }
      removeEventListener("playground-frame", keep);
      return JSON.stringify(reports);
    };
    return JSON.parse(
      await this.page.evaluate(run, { count: Math.round(seconds / interval), interval }),
    );
  }
}
