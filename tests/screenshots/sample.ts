import type { Page } from "@playwright/test";
import { beside } from "#tests/core/survey/crews/support.ts";
import { expectedPixel, fragmentOf } from "#tests/e2e/support/pixels.ts";
import type { Client } from "#tests/server/support/client.ts";

/** Where the sample's origin lies, from PROJ, and how far its grid is turned from true north. */
const ORIGIN = { latitude: 30.380753304, longitude: 114.428647537 };
const CONVERGENCE = (0.2168 * Math.PI) / 180;

/** Metres from the sample's origin, on its grid. */
export type Spot = [east: number, north: number];

export function placeOf([east, north]: Spot) {
  const [sin, cos] = [Math.sin(CONVERGENCE), Math.cos(CONVERGENCE)];
  const { latitude, longitude } = beside(east * cos + north * sin, north * cos - east * sin, ORIGIN);
  return { latitude: latitude!, longitude: longitude! };
}

interface Scene {
  drawer: string;
  /** The layers on show, by name. The first is the active one. */
  layers: string[];
  /** Those of them that have no labels. */
  bare?: string[];
  /** Of the whole map, which runs on under the drawer. */
  centre: Spot;
  zoom: number;
}

/** Opens the sample project, and gives the way from a spot to its pixel. */
export async function openSample(page: Page, user: Client, { drawer, layers, bare = [], centre, zoom }: Scene) {
  const project = await user.call("openSampleProject", { body: { spaceId: user.spaceId } });
  const all = await user.layers(project.id);
  for (const { id, name } of all) {
    const style = { visible: layers.includes(name), ...(bare.includes(name) && { labels: [] }) };
    await user.call("updateLayer", { params: { id }, body: { style } });
  }
  const active = all.find(({ name }) => name === layers[0])!;
  const view = { ...placeOf(centre), zoom };
  await page.goto(`${drawer}?project=${project.id}&layer=${active.id}${fragmentOf(view)}`);
  await page.locator("main .maplibregl-canvas").waitFor({ state: "attached" });
  return { project, pixelOf: (spot: Spot) => expectedPixel(page, view, placeOf(spot)) };
}
