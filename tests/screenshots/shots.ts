import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { sampleSite } from "#core/survey/sample-site.ts";
import { button, drawn, drop } from "#tests/e2e/support/actions.ts";
import { expect, test } from "#tests/e2e/support/fixtures.ts";
import { addDevice } from "#tests/server/support/crews.ts";
import { terrainRun } from "#tests/server/support/terrain.ts";
import { capture } from "./capture.ts";
import { openSample, placeOf, type Spot } from "./sample.ts";

const [SURVEY, DESIGN, ROAD, CONTROL] = ["Topographic survey", "Site design", "Access road", "Control points"];
const [TERRAIN, PILE, SCAN] = ["Terrain", "Gravel stockpile", "Stockpile scan"];

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

async function joinCodes(page: Page) {
  await button(page, `Actions for ${SURVEY}`).click();
  await page.getByRole("menuitem", { name: "Codes and linework…" }).click();
  await button(page.getByRole("dialog"), "Apply").click();
  await button(page, `Actions for ${SURVEY} linework`).waitFor();
}

test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    if (location.protocol !== "http:") return;
    const state = { streetMap: "off", legendOpen: false };
    localStorage.setItem("preferences", JSON.stringify({ state, version: 1 }));
  }),
);

// Each test writes the picture of its name.
test.afterEach(async ({ page }, { title, status }) => {
  if (status === "passed") await capture(page, title);
});

test("workspace", async ({ page, user }) => {
  const layers = [SURVEY, DESIGN, CONTROL, PILE, SCAN];
  const scene = { drawer: "/map", layers, bare: [SURVEY, PILE], centre: [96, 100] as Spot, zoom: 17.47 };
  const { project } = await openSample(page, user, scene);
  const surface = (await user.layers(project.id)).find(({ name }) => name === TERRAIN)!.version.id;
  await terrainRun(user, { make: "contours", projectId: project.id, name: "Contours", surface, interval: 0.5 });
  await button(page, "Actions for Contours").waitFor();
  await joinCodes(page);
});

test("import", async ({ page, user }) => {
  const project = await user.createProject("Riverside");
  await page.goto(`/map?project=${project.id}`);
  await drop(page, "Day 1.csv", sampleSite("en-US").files[0]!.text);
  await button(page, "Choose a coordinate system").click();
  await page.getByRole("searchbox", { name: "EPSG code" }).fill("4547");
  await button(page, /EPSG:4547/).click();
  await expect(button(page, /^Import( \d.*)?$/)).toBeEnabled();
});

test("rtk-review", async ({ page, user }) => {
  const layers = ["RTK job with planted faults", CONTROL, DESIGN, SURVEY];
  await openSample(page, user, { drawer: "/rtk", layers, centre: [98, 190], zoom: 17.45, bare: [SURVEY] });
  await expect(drawn(page)).toHaveAttribute("data-base-lines", /^[1-9]/);
});

test("calibration", async ({ page, user }) => {
  const [, ...rows] = readFileSync("tests/fixtures/calibration/site.csv", "utf8").trim().split("\n");
  const pairs = rows.map((row) => row.split(","));
  const project = await user.createProject("Quay");
  const shots = ["Name,Latitude,Longitude,Ellipsoidal height", ...pairs.map((pair) => pair.slice(0, 4))];
  await user.importFile(project.id, "GNSS shots.csv", shots.join("\n"));
  const points = pairs.map(([name = "", , , , north, east, height]) => ({
    name,
    north: Number(north),
    east: Number(east),
    height: Number(height),
  }));
  await user.call("setControl", { params: project, body: { control: { system: null, points } } });
  await page.goto(`/rtk?project=${project.id}`);
  await tab(page, "Calibrate").click();
  await page.getByLabel("Height fit").selectOption("plane");
  await expect(drawn(page)).toHaveAttribute("data-review-marks", /^[1-9]/);
});

test("drawing", async ({ page, user }) => {
  const scene = { drawer: "/map", layers: [SURVEY, DESIGN], centre: [85, 135] as Spot, zoom: 18.2 };
  const { pixelOf } = await openSample(page, user, scene);
  await joinCodes(page);
  await page.keyboard.press("KeyA");
  await page.getByLabel("Type by").selectOption("leg");
  for (const spot of [
    [32, 132],
    [32, 170],
    [88, 170],
  ] satisfies Spot[]) {
    const { x, y } = await pixelOf(spot);
    await page.mouse.click(x, y);
  }
  await page.getByRole("textbox", { name: "Grid bearing" }).fill("S 8°00′ E");
  await page.getByRole("textbox", { name: "Distance, m" }).fill("36.5");
});

test("table", async ({ page, user }) => {
  await openSample(page, user, { drawer: "/datalist", layers: [SURVEY, DESIGN], centre: [140, 70], zoom: 17.4 });
  await page.getByRole("gridcell", { name: "1004", exact: true }).click();
});

test("roads", async ({ page, user }) => {
  await openSample(page, user, { drawer: "/road", layers: [ROAD, DESIGN], centre: [160, 100], zoom: 17 });
  await button(page, /^Access road/)
    .first()
    .click();
  await tab(page, "Stake").click();
  await page.getByLabel("Station", { exact: true }).fill("0+140");
  await page.getByLabel("Offset, m").fill("3.5");
  await page.getByRole("status", { name: "Result" }).waitFor();
});

test("3d", async ({ page, user }) => {
  await openSample(page, user, { drawer: "/rtkmodel", layers: [TERRAIN, PILE, SCAN], centre: [195, 60], zoom: 19.7 });
  await tab(page, "Volume").click();
  await page.getByLabel("Boundaries").selectOption({ label: PILE });
  await page.getByLabel("Density").fill("1.6");
  await button(page, "Calculate").click();
  await page.getByRole("group", { name: "Quantities" }).waitFor();
  await page.mouse.move(900, 700);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(980, 680, { steps: 2 });
  await page.mouse.up({ button: "right" });
  await expect(page.getByRole("img", { name: "3D view" })).toHaveAttribute("aria-busy", "false");
});

test("photos", async ({ page, user }) => {
  const layers = ["Stockpile flight", "Photo targets", PILE];
  await openSample(page, user, { drawer: "/rtkimg", layers, centre: [190, 60], zoom: 18 });
  await button(page, /^Stockpile flight/)
    .first()
    .click();
  const photo = page.getByRole("img", { name: "SAMPLE_0001.jpg" });
  await expect(photo).toHaveAttribute("aria-busy", "false");
  const { x, y, width, height } = (await photo.boundingBox())!;
  // The target on the stockpile, from the middle of a photo of 1200 by 900 pixels.
  const scale = Math.min(width / 1200, height / 900);
  await page.mouse.click(x + width / 2 + 181 * scale, y + height / 2 - 259 * scale);
  await button(page, /^Accept the proposals/).click();
  await expect(page.getByRole("group", { name: "The point" })).toContainText("Intersection angle");
});

test("export", async ({ page, user }) => {
  await openSample(page, user, { drawer: "/map", layers: [SURVEY, DESIGN, ROAD], centre: [98, 95], zoom: 17.4 });
  await page.setViewportSize({ width: 1440, height: 940 });
  await button(page, "Export layer…").click();
  await page.getByRole("dialog").getByText("DXF", { exact: true }).click();
  await page.getByLabel("Plot scale", { exact: true }).selectOption({ label: "1:500" });
});

test("sharing", async ({ page, user }) => {
  const layers = [SURVEY, DESIGN, ROAD];
  const { project } = await openSample(page, user, { drawer: "/map", layers, centre: [98, 95], zoom: 17.4 });
  await button(page, `Actions for ${project.name}`).click();
  await page.getByRole("menuitem", { name: "Share…" }).click();
  await button(page, "Make a link").waitFor();
});

test("crews", async ({ page, user }) => {
  const corners: Spot[] = [
    [-10, 20],
    [-5, 208],
    [328, 208],
    [335, 20],
  ];
  const fence = corners.map(placeOf).map(({ longitude, latitude }): [number, number] => [longitude, latitude]);
  const condition = { kind: "leave" as const, fence };
  await user.call("createWarning", { body: { spaceId: user.spaceId, name: "Site", condition } });
  await openSample(page, user, { drawer: "/crew", layers: [DESIGN, ROAD], centre: [98, 95], zoom: 17.4 });

  const routes: [name: string, kind: string, at: (share: number) => Spot][] = [
    ["Rover 1", "rover", (share) => [30 + 150 * share, 150 + 25 * Math.sin(9 * share)]],
    ["Rover 2", "rover", (share) => [230 + 35 * Math.sin(7 * share), 170 - 165 * share]],
    ["Survey boat", "boat", (share) => [20 + 170 * share, -12 + 14 * Math.sin(22 * share)]],
  ];
  const seconds = 240;
  for (const [name, kind, at] of routes) {
    const device = await addDevice(user, { name, kind });
    const start = Date.now() - 1000 * seconds;
    const positions = Array.from({ length: seconds }, (_, second) => ({
      time: start + 1000 * second,
      solution: kind === "rover" && second > 90 && second < 125 ? "float" : "fixed",
      ...placeOf(at(second / seconds)),
    }));
    await device.report(positions);
  }
  await page.reload();
  await expect(page.getByRole("list", { name: "Devices" })).toContainText("Survey boat");
  // Ages tick each second, so the page would never be still.
  await page.clock.setFixedTime(Date.now());
});
