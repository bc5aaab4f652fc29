import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { button, drawn, inspector } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

// PROJ's longitudes and latitudes of N 3375600 and 3375640, E 528400 and 528460, in EPSG:4547.
const SOUTH_WEST = { longitude: 114.29583657157, latitude: 30.50018991757 };
const NORTH_EAST = { longitude: 114.29646266563, latitude: 30.50054930537 };
/** Of N 3376000, E 530000: the middle of a line 20 km long. */
const ON_LINE = { longitude: 114.31251475321, latitude: 30.5037591004 };

const at = (north: number, east: number, join?: string) => ({ north, east, height: null, join });
const feature = (id, shape, name, vertices, look, attributes = {}) => ({
  id,
  shape,
  name,
  code: "",
  attributes,
  vertices,
  look,
});
const ring = (south, west, north, east, join?) => [
  at(south, west, join),
  at(south, east),
  at(north, east),
  at(north, west),
  at(south, west),
];
const FEATURES = [
  feature(
    1,
    "area",
    "Lot 7",
    [...ring(3375600, 528400, 3375640, 528460), ...ring(3375605, 528405, 3375615, 528415, "newHole")],
    { group: "Parcels", colour: "#0000ff", fill: "solid", unoutlined: true },
    {
      description: '<b>Sold</b><img src="https://pictures.example.test/a.png"><script>alert(1)</script>',
    },
  ),
  feature(2, "line", "", [at(3376000, 520000), at(3376000, 540000)], { group: "Axes", colour: "#ff0000", weight: 0.8 }),
  feature(3, "text", "界址点 Граница", [at(3375644, 528400), at(3375647, 528400)], { group: "Notes", colour: "ink" }),
];
const KML = `<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark><name>Fence</name><LineString>
  <coordinates>${SOUTH_WEST.longitude},${NORTH_EAST.latitude} ${NORTH_EAST.longitude},${SOUTH_WEST.latitude}</coordinates></LineString></Placemark></kml>`;

/** The pixels of the map's visible part, the legend aside, that are nearly pure red (0) or blue (2). */
async function pixelsOf(page: Page, channel: 0 | 2) {
  const [stage, legend] = [
    await page.locator("[data-stage]").boundingBox(),
    await page.getByRole("list", { name: "Legend" }).boundingBox(),
  ];
  const { width, data } = PNG.sync.read(await page.screenshot());
  const found: { x: number; y: number }[] = [];
  for (let y = Math.ceil(stage.y) + 120; y < legend.y; y++) {
    for (let x = Math.ceil(stage.x); x < stage.x + stage.width - 60; x++) {
      const pixel = data.subarray((y * width + x) * 4);
      if (pixel[channel] > 235 && pixel[1] < 122 && Math.abs(pixel[1] - pixel[2 - channel]) < 12)
        found.push({ x: x + 0.5, y: y + 0.5 });
    }
  }
  return found;
}

test("lines, areas and texts lie where PROJ puts them, and can be picked, switched and dated", async ({
  page,
  user,
}) => {
  const project = await user.createProject("Estate", 4547);
  const create = (projectId: string, name: string, features) =>
    user.call("createLayer", { body: { projectId, name, system: project.system, features } });
  const layer = await create(project.id, "Plan", FEATURES);
  await user.call("updateLayer", {
    params: { id: layer.id },
    body: { style: { surveyDate: "2020-05-03", labels: [] } },
  });
  const neighbour = await user.createProject("Next door", 4547);
  await create(neighbour.id, "Kerb", [
    feature(1, "line", "Kerb", [at(3375595, 528400), at(3375595, 528460)], undefined),
  ]);
  await user.upload(neighbour.id, "fence.kml", KML);
  const shapes = (count: number) => expect(drawn(page)).toHaveAttribute("data-drawn-shapes", String(count));

  await test.step("a long line, at the closest zoom, where a pixel is 4 mm", async () => {
    const view = { zoom: 24, ...ON_LINE };
    await page.goto(`/map?project=${project.id}${fragmentOf(view)}`);
    await shapes(1);
    const { x, y } = await expectedPixel(page, view, ON_LINE);
    await expect(async () => {
      const across = (await pixelsOf(page, 0)).filter((pixel) => Math.abs(pixel.x - x) < 3);
      expect(Math.abs(across.reduce((sum, pixel) => sum + pixel.y, 0) / across.length - y)).toBeLessThan(0.75);
    }).toPass({ timeout: 30_000 });
  });

  const view = { zoom: 18, longitude: SOUTH_WEST.longitude + 0.0002, latitude: SOUTH_WEST.latitude + 0.0002 };
  await page.evaluate((fragment) => (location.hash = fragment), fragmentOf(view));
  const [low, high] = [await expectedPixel(page, view, SOUTH_WEST), await expectedPixel(page, view, NORTH_EAST)];

  await test.step("an area with a hole", async () => {
    await expect(async () => {
      const blue = await pixelsOf(page, 2);
      const [xs, ys] = [blue.map(({ x }) => x).sort((a, b) => a - b), blue.map(({ y }) => y).sort((a, b) => a - b)];
      const misses = [xs[0] - low.x, xs.at(-1) - high.x, ys[0] - high.y, ys.at(-1) - low.y];
      expect(Math.max(...misses.map(Math.abs))).toBeLessThan(1.5);
      expect(blue.length / ((high.x - low.x) * (low.y - high.y))).toBeCloseTo(2300 / 2400, 1.5);
    }).toPass({ timeout: 30_000 });
    await expect(drawn(page)).toHaveAttribute("data-drawn-points", "0");

    await page.mouse.click((low.x + high.x) / 2, (low.y + high.y) / 2);
    await expect(inspector(page)).toContainText("Area, m²2300.000Perimeter, m240.000");
    await expect(inspector(page)).toContainText("Vertices: 8");
    await expect(drawn(page)).toHaveAttribute("data-selected-shapes", "1");
    await expect(inspector(page).locator("[data-description]")).toHaveJSProperty("innerHTML", "<b>Sold</b>");
  });

  await test.step("a hidden group is neither drawn nor picked", async () => {
    await page.keyboard.press("Escape");
    await button(page, "CAD layers and folders of Plan").click();
    await page.getByRole("group", { name: "CAD layers and folders of Plan" }).getByText("Parcels").click();
    await shapes(1);
    await page.mouse.click((low.x + high.x) / 2, (low.y + high.y) / 2);
    expect(page.url()).not.toContain("selected");
    await page.mouse.click(low.x + 30, high.y - 21);
    await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("界址点 Граница");
    await page.keyboard.press("Control+a");
    await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("2 features");
    await page.keyboard.press("Escape");
  });

  await test.step("an overlay, another project and their dates", async () => {
    await button(page, "Choose KML overlays").click();
    await page.getByRole("dialog").getByText("fence.kml").click();
    await button(page, "Done").click();
    await shapes(2);
    await button(page, "Show other projects").click();
    await page.getByRole("dialog").getByText("Next door").click();
    await button(page, "Done").click();
    // Its kerb, and the layer that the KML became there.
    await shapes(4);
    expect(page.url()).toContain(`with=${neighbour.id}`);
    await expect(page.getByRole("list", { name: "Legend" })).toContainText("Next door / Kerb");
    await page.keyboard.press("KeyP");
    await expect(page.getByText("Click the map, or type")).toBeVisible();
    // The kerb's end, 5 m south of the lot.
    await page.mouse.move(low.x + 1, low.y + 19);
    await expect(page.getByRole("group", { name: "At the cursor" })).toContainText("Vertex Kerb · Next door / Kerb");
    await button(page, "Time slider").click();
    await expect(page.getByRole("group", { name: "Time slider" })).toContainText("2020-05-03 – ");
    await button(page, "Earlier survey").click();
    await shapes(2);
    await button(page, "Later survey").click();
    await expect(page.getByText("the time slider hides what you draw here")).toBeVisible();
  });
});
