import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname } from "node:path";
import { chromium, expect, type Locator, type Page } from "@playwright/test";
import { distanceToNearest, dotsOnScreen, expectedPixel, fragmentOf } from "#tests/e2e/support/pixels.ts";
import { LAUNCH_OPTIONS } from "#scripts/browser.ts";
import { heapReader, withPeak } from "./measure.ts";
import { ROWS } from "./survey.ts";

const FRAMES = 20;
const PICKS = Array.from({ length: 21 }, (_, i) => ({ x: 720 + 14 * i, y: 330 + 7 * i }));
/** Time for what follows a first picture, such as the table and the labels' data. It counts for memory. */
const SETTLE_MS = 4000;
const PATIENCE_MS = 300_000;

export async function inBrowser<Result>(work: (page: Page, heap: () => Promise<number>) => Promise<Result>) {
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, locale: "en-US" });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript({ path: "tests/bench/page-probes.js" });
    return await work(page, await heapReader(browser));
  } finally {
    await browser.close();
  }
}

/** The same steps for both. Sampling the heap disturbs frames, so those are timed after it. */
async function exercise(
  page: Page,
  opener: Locator,
  heap: () => Promise<number>,
  pick: (at: object) => Promise<number>,
) {
  await opener.waitFor();
  await page.waitForTimeout(SETTLE_MS);
  const { result: openMs, peak: bytes } = await withPeak(heap, 100, async () => {
    const milliseconds = await opener.evaluate((element) => window.probes.open(element));
    await page.waitForTimeout(SETTLE_MS);
    return milliseconds;
  });
  const fragment = new URL(page.url()).hash;
  const picksMs = [];
  for (const at of PICKS) {
    picksMs.push(await pick(at));
    await page.waitForTimeout(400);
  }
  const frameMs = await page.evaluate((frames) => window.probes.drag(frames), FRAMES);
  return { openMs, bytes, fragment, picksMs, frameMs };
}

/** How many of the sampled points are drawn in their place at a close zoom, and picked there by name. */
async function reachable(page: Page, sample, colour: string): Promise<number> {
  let reached = 0;
  for (const point of sample) {
    const view = { ...point, zoom: 22 };
    await page.evaluate((fragment) => (location.hash = fragment), fragmentOf(view));
    const at = await expectedPixel(page, view, point);
    const check = expect(async () => {
      expect(distanceToNearest(await dotsOnScreen(page, colour), at)).toBeLessThan(1);
      await page.mouse.click(at.x, at.y);
      await expect(page.locator("aside h2")).toHaveText(point.name);
    });
    reached += await check.toPass({ timeout: 20_000 }).then(
      () => 1,
      () => 0,
    );
  }
  return reached;
}

export function drawOurs({ server, user, layer }, sample) {
  return inBrowser(async (page, heap) => {
    await page.context().addCookies([{ name: "token", value: user.token, url: server.url }]);
    await page.goto(server.url);
    const opener = page.getByRole("button", { name: /^Million/ });
    const figures = await exercise(page, opener, heap, (at) => page.evaluate((pixel) => window.probes.pick(pixel), at));
    const reached = await reachable(page, sample, layer.style.colour);

    await page.getByRole("link", { name: "Point table" }).click();
    await page.getByRole("grid").evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
    const last = expect(page.getByRole("gridcell", { name: `P${ROWS}`, exact: true })).toBeInViewport({
      ratio: 1,
      timeout: 20_000,
    });
    return {
      ...figures,
      reached,
      lastRow: await last.then(
        () => true,
        () => false,
      ),
    };
  });
}

const TYPES = { ".html": "text/html", ".mjs": "text/javascript", ".css": "text/css" };

/** At the view that our map chose, on a canvas of the same size. */
export async function drawPeer(geojson: string, fragment: string) {
  const files = createServer(({ url }, response) => {
    const path =
      { "/": "tests/bench/peer.html", "/million.geojson": geojson }[url] ??
      `node_modules/maplibre-gl/dist/${basename(url.split("?")[0])}`;
    if (!existsSync(path)) return response.writeHead(404).end();
    createReadStream(path).pipe(
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/json" }),
    );
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  return inBrowser(async (page, heap) => {
    await page.goto(`http://127.0.0.1:${(files.address() as AddressInfo).port}/${fragment}`);
    return exercise(page, page.getByRole("button"), heap, (at) => page.evaluate((pixel) => window.pick(pixel), at));
  }).finally(() => files.close());
}
