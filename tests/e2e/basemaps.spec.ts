import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { button } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";
import { SPOT, square, startTileServer } from "./support/tile-server.ts";

test.use({ deviceScaleFactor: 1 });

const VIEW = { ...SPOT, zoom: 16 };
const isGreen = (red, green, blue) => green > 150 && red < 110 && blue < 110;
const isBlue = (red, green, blue) => isGreen(red, blue, green);
const isWater = (red, green, blue) => Math.hypot(red - 0xd3, green - 0xe0, blue - 0xea) < 4;

/** How many pixels the middle of a colour's patch lies from where the Mercator formula puts the spot. */
async function missOf(page: Page, matches = isGreen) {
  const { x, y } = await expectedPixel(page, VIEW, SPOT);
  const clip = { x: Math.round(x) - 60, y: Math.round(y) - 60, width: 120, height: 120 };
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  const found = Array.from({ length: 120 * 120 }, (_, i) => i).filter((i) =>
    matches(data[i * 4], data[i * 4 + 1], data[i * 4 + 2]),
  );
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values) + 1) / 2;
  if (found.length < 100) return Infinity;
  return Math.hypot(
    clip.x + middle(found.map((i) => i % 120)) - x,
    clip.y + middle(found.map((i) => Math.floor(i / 120))) - y,
  );
}

test("every kind of basemap lines up, on a page that was open before it was added", async ({ page, user }) => {
  const tiles = await startTileServer();
  await page.goto(`/folder${fragmentOf(VIEW)}`);
  await page.locator(".maplibregl-canvas").waitFor();

  const sources = {
    // Only its upper layer has the square at the spot.
    Labelled: { kind: "xyz", url: "/gcj/{z}/{x}/{y}?tk={key}", key: "k&1", labelsUrl: `${tiles.url}/xyz/{z}/{x}/{y}` },
    TMS: { kind: "tms", url: "/tms/{z}/{x}/{y}" },
    WMS: { kind: "wms", url: "/wms?map=town&request=GetCapabilities", layer: "ortho" },
    WMTS: { kind: "wmts", url: "/wmts", layer: "town:ortho" },
    REST: { kind: "wmts", url: "/capabilities.xml", layer: "town:ortho" },
    Archive: { kind: "pmtiles", url: "/raster.pmtiles" },
    Vector: { kind: "pmtiles", url: "/pond.pmtiles" },
    // Uncorrected, its square would lie 470 pixels away.
    Displaced: { kind: "xyz", url: "/gcj/{z}/{x}/{y}?tk={key}", key: "k&1", gcj02: true },
  };
  for (const [name, source] of Object.entries(sources)) {
    const body = { ...source, name, url: tiles.url + source.url, imagery: true, attribution: `<b>${name}</b> survey` };
    await user.call("addBasemap", { body });
  }
  await button(page, "Basemap").click();
  await expect(page.getByRole("menuitemradio", { name: "Displaced" })).toBeVisible();
  expect(tiles.requests).toEqual([]);
  await page.keyboard.press("Escape");

  for (const [i, name] of Object.keys(sources).entries()) {
    square.colour = i % 2 ? 0x00c800ff : 0x0000c8ff;
    await button(page, "Basemap").click();
    await page.getByRole("menuitemradio", { name }).click();
    await expect(page.getByText(`<b>${name}</b> survey`)).toBeVisible();
    await expect
      .poll(() => missOf(page, name === "Vector" ? isWater : i % 2 ? isGreen : isBlue), name)
      .toBeLessThan(1.5);
  }
  expect(JSON.stringify(tiles.requests)).not.toContain(user.token);

  await page.reload();
  await expect.poll(() => missOf(page)).toBeLessThan(1.5);
});

test("the administrator adds a source, is told what is wrong with it, mends it and removes it", async ({
  page,
  user,
}) => {
  const tiles = await startTileServer();
  await page.goto("/user-center?section=basemaps");
  await button(page, "Add a basemap").click();
  await page.getByLabel("Start from").selectOption({ label: "Tianditu imagery" });
  await button(page, "Save and try").click();
  await expect(page.getByText("This address needs a key.")).toBeVisible();

  await page.getByLabel("Start from").selectOption("");
  await page.getByLabel("Kind").selectOption("WMS");
  const fields = { Name: "Town", Address: `${tiles.url}/wms?map=town`, Layer: "photo", Attribution: "Town hall" };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, "Save and try").click();
  const status = page.getByRole("dialog");
  await expect(status).toContainText("No such layer");

  await button(page, "Edit").click();
  await page.getByLabel("Layer").fill("ortho");
  await button(page, "Save and try").click();
  await expect(status).toContainText("Tiles are arriving");
  await button(page, "Done").click();

  await button(page, "Actions for Town").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(page.getByText("No basemaps added")).toBeVisible();
  expect((await user.fetch("/")).headers.get("Content-Security-Policy")).not.toContain(tiles.url);
});
