import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { button, downloadOf, drop, inspector } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { coloursAt, dotsOnScreen, expectedPixel, fragmentOf, isNear } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

const fixture = (path: string) => readFileSync(`tests/fixtures/${path}`);
/** North-west, north-east, south-west and south-east. */
const QUARTERS = ["#dc1e1e", "#1eaa1e", "#141496", "#78460a"];
/** From PROJ: where the four meet. */
const MIDDLE = { latitude: 30.380753304, longitude: 114.428647537 };
const [MAGENTA, CYAN, YELLOW, BLACK] = ["#ff00ff", "#00ffff", "#ffff00", "#000000"];

/** A magenta floor, and well above it one cyan point. */
function cloud(): string {
  const floor = Array.from({ length: 1600 }, (_, at) => [541_224 + (at % 40) / 4, 3_362_385 + Math.floor(at / 40) / 4]);
  const rows = [...floor.map((spot) => `${spot.join(" ")} 20 255 0 255`), "541230.123 3362410.456 25.789 0 255 255"];
  const properties = ["double x", "double y", "double z", "uchar red", "uchar green", "uchar blue"];
  const head = ["ply", "format ascii 1.0", `element vertex ${rows.length}`, ...properties.map((p) => `property ${p}`)];
  return [...head, "end_header", ...rows, ""].join("\n");
}

/** A level roof, whose texture makes its north half yellow and its south half black. */
function roof(): Buffer {
  const texture = new PNG({ width: 16, height: 16 });
  for (let at = 0; at < 256; at++) texture.data.set(at < 128 ? [255, 255, 0, 255] : [0, 0, 0, 255], 4 * at);
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const lines = corners.flatMap(([u, v]) => [`v ${541_186 + 12 * u} ${3_362_424 + 16 * v} 24.321`, `vt ${u} ${v}`]);
  const files = {
    "roof.obj": Buffer.from(["mtllib roof.mtl", ...lines, "usemtl felt", "f 1/1 2/2 3/3 4/4"].join("\n")),
    "roof.mtl": Buffer.from("newmtl felt\nmap_Kd felt.png\n"),
    "felt.png": PNG.sync.write(texture),
  };
  return Buffer.from(zipSync(files));
}

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const scene = (page: Page) => page.getByRole("img", { name: "3D view" });

/** The middle of the largest patch of that colour, once there is one of that many pixels. */
async function seen(page: Page, colour: string, least = 200) {
  let dots = [];
  const largest = async () => (dots = (await dotsOnScreen(page, colour)).sort((a, b) => b.size - a.size))[0]?.size ?? 0;
  await expect.poll(largest, colour).toBeGreaterThan(least);
  return dots[0];
}

async function expectQuarters(page: Page, view) {
  const { x, y } = await expectedPixel(page, view, MIDDLE);
  const places = [-2.5, 2.5].flatMap((down) => [-2.5, 2.5].map((right) => ({ x: x + right, y: y + down })));
  const matches = async () => (await coloursAt(page, places)).map((colour, at) => isNear(colour, QUARTERS[at]));
  await expect.poll(matches).toEqual([true, true, true, true]);
}

test("an orthophoto, a cloud and a textured model are drawn, picked to the millimetre, and outlive their graphics", async ({
  page,
  user,
}) => {
  const project = await user.createProject("Yard", 4547);
  await user.importFile(project.id, "quarters.tif", fixture("scene/quarters.tif"));
  await user.importFile(project.id, "scan.ply", cloud());
  await user.importFile(project.id, "roof.zip", roof());
  expect((await user.layers(project.id)).map(({ kind }) => kind)).toEqual(["raster", "cloud", "mesh"]);
  const view = { ...MIDDLE, zoom: 19.3 };
  await page.goto(`/rtkmodel?project=${project.id}&view=2d${fragmentOf(view)}`);
  await expectQuarters(page, view);
  await seen(page, MAGENTA);

  await button(page, "3D view").click();
  await expect(scene(page)).toHaveAttribute("data-points", "1601");
  await page.getByText("Eye-dome lighting").click();
  const [northWest, southEast] = [await seen(page, QUARTERS[0]), await seen(page, QUARTERS[3])];
  expect([northWest.x < southEast.x, northWest.y < southEast.y]).toEqual([true, true]);
  await seen(page, MAGENTA);
  expect((await seen(page, YELLOW)).y).toBeLessThan((await seen(page, BLACK)).y);

  const picked = page.getByRole("group", { name: "Last point" });
  const lone = await seen(page, CYAN, 4);
  await button(page, "Measure").click();
  await page.mouse.click(lone.x + 2, lone.y - 1);
  await expect(picked).toContainText(/3362410\.456.*541230\.123.*25\.789/);
  await button(picked, "Save as points").click();
  await page.getByRole("list", { name: "Legend" }).getByText("Picked points").waitFor();
  // The scene takes the new layer in, and a click that comes meanwhile may find nothing.
  await expect(async () => {
    const felt = await seen(page, YELLOW);
    await page.mouse.click(felt.x, felt.y);
    await expect(picked).toContainText(/33624[34]\d\.\d{3}.*5411[89]\d\.\d{3}.*24\.321/, { timeout: 5000 });
  }).toPass({ timeout: 60_000 });
  await expect
    .poll(async () => (await user.layers(project.id))[3]?.version.bounds)
    .toEqual([541_230.123, 3_362_410.456, 541_230.123, 3_362_410.456]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  const contextOf = () => scene(page).evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext("webgl2"));
  await (await contextOf()).evaluate((gl) => gl.getExtension("WEBGL_lose_context").loseContext());
  await expect.poll(async () => (await contextOf()).evaluate((gl) => gl.isContextLost())).toBe(false);
  for (const colour of [MAGENTA, YELLOW, QUARTERS[1]]) await seen(page, colour);

  const graphics = await contextOf();
  await button(page, "3D view").click();
  await expect.poll(() => graphics.evaluate((gl) => gl.isContextLost())).toBe(true);
});

test("dropped points become a surface and a volume, which an outsider sees with the orthophoto and in 3D", async ({
  page,
  context,
  user,
}) => {
  const [{ level, cut, fill }] = JSON.parse(String(fixture("vectors/volumes.json"))).cases;
  const project = await user.createProject("Pit", 4547);
  await page.goto(`/rtkmodel?project=${project.id}&view=2d`);
  await drop(page, "ground.csv", fixture("vectors/surface-ground.csv"));
  await tab(page, "Surface").click();
  await button(page, "Build the surface").click();
  await button(page, "Make contours").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("contours");

  await tab(page, "Volume").click();
  await page.getByLabel("Against").selectOption("level");
  await page.getByLabel("Level, m").fill(String(level));
  await page.getByLabel("Density").fill("2");
  await button(page, "Calculate").click();
  const figures = new RegExp(
    [cut, fill, cut - fill].map((value) => value.toFixed(2)).join(".*") + `.*${(2 * (cut - fill)).toFixed(1)}`,
    "s",
  );
  await expect(page.getByRole("group", { name: "Quantities" })).toContainText(figures);

  await user.importFile(project.id, "check.csv", "Name,Northing,Easting,Elevation\nK1,3375600,528400,30.21\n");
  await tab(page, "Surface").click();
  await page.getByRole("tabpanel").getByLabel("Surface", { exact: true }).selectOption({ label: "ground surface" });
  await page.getByLabel("Surveyed points").selectOption({ label: "check" });
  // The ground's corner there is at 30.010.
  await button(page, "Shift the surface by +0.200").click();
  await expect(page.getByText("Shifted by +0.200. Its history")).toBeVisible();
  await expect(button(page, "Shift the surface by 0.000")).toBeVisible();
  await page.keyboard.press("Control+KeyZ");
  await expect(button(page, "Shift the surface by +0.200")).toBeVisible();

  await tab(page, "Section").click();
  await button(page, "Draw the line").click();
  for (const x of [750, 950]) await page.mouse.click(x, 300);
  await expect(page.locator('[data-trace="ground surface"]')).toBeAttached();
  const section = csvRows(String((await downloadOf(page, button(page, "CSV"))).bytes));
  expect(section.filter(([layer]) => layer === "ground surface").length).toBeGreaterThan(2);

  const asked = await user.importFile(project.id, "quarters.tif", fixture("scene/quarters.tif"));
  expect(asked.status).toBe("done");
  const ids = (await user.layers(project.id)).filter(({ kind }) => kind === "raster").map(({ id }) => id);
  const { url } = await user.call("createShare", {
    body: { kind: "project", subjectId: project.id, rights: "view", layers: { ids, frozen: true } },
  });
  await page.goto("about:blank");
  await context.clearCookies();
  const view = { ...MIDDLE, zoom: 19.3 };
  await page.goto(url + fragmentOf(view));
  await expectQuarters(page, view);
  await button(page, "3D view").click();
  await expect(scene(page)).toHaveAttribute("aria-busy", "false");
  for (const colour of QUARTERS) await seen(page, colour);
  await button(page, /^Volume 1/).click();
  await button(inspector(page), "Report…").click();
  await expect(page.frameLocator("iframe").getByRole("table").last()).toContainText(figures);
});
