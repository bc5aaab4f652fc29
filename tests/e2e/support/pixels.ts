import type { Page } from "@playwright/test";
import { PNG } from "pngjs";

interface Place {
  longitude: number;
  latitude: number;
}
export type View = Place & { zoom: number };

const RADIANS = Math.PI / 180;

/** Web Mercator from its definition, with a world of 512 pixels at zoom 0. */
function worldPixel({ longitude, latitude }: Place, zoom: number) {
  const perRadian = (512 * 2 ** zoom) / (2 * Math.PI);
  return {
    x: longitude * RADIANS * perRadian,
    y: -Math.log(Math.tan(Math.PI / 4 + (latitude * RADIANS) / 2)) * perRadian,
  };
}

export const fragmentOf = ({ zoom, latitude, longitude }: View) => `#${zoom}/${latitude}/${longitude}`;

/** Where on the page a place belongs, worked out with none of the product's code. */
export async function expectedPixel(page: Page, view: View, place: Place) {
  const canvas = await page.locator("main .maplibregl-canvas").boundingBox();
  const [centre, at] = [worldPixel(view, view.zoom), worldPixel(place, view.zoom)];
  return { x: canvas.x + canvas.width / 2 + at.x - centre.x, y: canvas.y + canvas.height / 2 + at.y - centre.y };
}

/** The centres of the patches of one `#rrggbb` colour on the visible part of the map, the legend's swatches aside. */
export async function dotsOnScreen(page: Page, colour: string) {
  const stage = await page.locator("[data-stage]").boundingBox();
  const legend = await page.getByRole("list", { name: "Legend" }).boundingBox();
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  const wanted = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const within = (box, x, y) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

  const open = new Set<number>();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const matches = wanted.every((channel, i) => Math.abs(data[pixel * 4 + i] - channel) < 30);
    if (matches && within(stage, x, y) && !within(legend, x, y)) open.add(pixel);
  }

  const dots: { x: number; y: number; size: number }[] = [];
  for (const seed of open) {
    const patch = [seed];
    open.delete(seed);
    for (const pixel of patch)
      patch.push(...[pixel - 1, pixel + 1, pixel - width, pixel + width].filter((next) => open.delete(next)));
    const mean = (of: (pixel: number) => number) =>
      patch.reduce((sum, pixel) => sum + of(pixel) + 0.5, 0) / patch.length;
    // Smaller patches are the fringes of text and of the north arrow.
    if (patch.length > 4)
      dots.push({
        x: mean((pixel) => pixel % width),
        y: mean((pixel) => Math.floor(pixel / width)),
        size: patch.length,
      });
  }
  return dots;
}

export function distanceToNearest(dots: { x: number; y: number }[], { x, y }: { x: number; y: number }): number {
  return Math.min(...dots.map((dot) => Math.hypot(dot.x - x, dot.y - y)));
}

/** The `#rrggbb` colours at places on the page. */
export async function coloursAt(page: Page, places: { x: number; y: number }[]): Promise<string[]> {
  const { width, data } = PNG.sync.read(await page.screenshot());
  return places.map(({ x, y }) => {
    const at = 4 * (Math.floor(y) * width + Math.floor(x));
    return `#${data.subarray(at, at + 3).toString("hex")}`;
  });
}

export const isNear = (colour: string, wanted: string): boolean =>
  Buffer.from(colour.slice(1), "hex").every(
    (band, at) => Math.abs(band - Buffer.from(wanted.slice(1), "hex")[at]) < 30,
  );
