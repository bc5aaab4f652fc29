import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import { answersFor, button, drawn, exported, fieldFile, inspector, pointRows } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { coloursAt, distanceToNearest, dotsOnScreen, expectedPixel, fragmentOf } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

const [p1, p9] = answersFor("pnezd.csv").points;
const names = (page) => pointRows(page).locator("[role=gridcell]:first-child");
const firstCells = (lines: string[]) => lines.slice(1).map((line) => line.split(",")[0]);

async function riverside(user) {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "pnezd.csv", fieldFile("pnezd.csv"));
  return project.id;
}

test("the table sorts and filters, and exports the filtered or selected points in any system", async ({
  page,
  user,
}) => {
  await page.goto(`/datalist?project=${await riverside(user)}`);
  await button(page, "Filter by column").click();
  // Heights rise by 0.137 from 21.500.
  await page.getByLabel("Filter by Height").fill("21.6..22");
  await button(page, "Height, m").click();
  await button(page, "Height, m").click();
  await expect(names(page)).toHaveText(["P4", "P3", "P2"]);
  await button(page, "Export").click();
  expect(firstCells((await exported(page)).lines)).toEqual(["P4", "P3", "P2"]);

  await button(page, "Filter by column").click();
  await button(page, "Height, m").click();
  await pointRows(page).first().click();
  await page.keyboard.press("Shift+ArrowDown");
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("2 points");
  await button(inspector(page), "Export").click();
  await button(page, "Choose a coordinate system").click();
  await page.getByRole("searchbox", { name: "EPSG code" }).fill("4526");
  await button(page, /EPSG:4526/).click();
  // The same meridian, with zone 38 before the easting.
  expect(
    (await exported(page)).lines.slice(1).map((line) =>
      line
        .split(",")
        .slice(0, 3)
        .map((cell, i) => (i ? Number(cell) : cell)),
    ),
  ).toEqual([
    ["P1", 3375600.25, 38528400.125],
    ["P2", 3375607.798, 38528411.378],
  ]);
});

test("map, table and address share one selection, and the map outlives the routes", async ({ page, user }) => {
  const view = { zoom: 17, longitude: 114.2963, latitude: 30.5005 };
  await page.goto(`/map?project=${await riverside(user)}${fragmentOf(view)}`);
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", "16");
  const canvas = await page.locator("main canvas").elementHandle();

  const [from, to] = [await expectedPixel(page, view, p1), await expectedPixel(page, view, p9)];
  await page.keyboard.press("KeyB");
  await expect(page.getByText("Drag a box.")).toBeVisible();
  await page.mouse.move(from.x - 5, from.y + 5);
  await page.mouse.down();
  await page.mouse.move(to.x + 5, to.y - 5);
  await page.mouse.up();
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("9 points");

  await page.getByRole("link", { name: "Point table" }).click();
  await expect(pointRows(page).first()).toHaveAttribute("aria-selected", "true");
  await page.goBack();
  await expect(page.getByRole("grid")).toBeHidden();
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);

  await page.reload();
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("9 points");
  await expect(async () =>
    expect(distanceToNearest(await dotsOnScreen(page, LAYER_COLOURS[0]), to)).toBeLessThan(1),
  ).toPass({ timeout: 60_000 });
  await page.keyboard.press("Escape");
  await expect(inspector(page)).toBeHidden();
});

test("search finds a project, a point and a typed coordinate", async ({ page, user }) => {
  await riverside(user);
  await page.goto("/");
  async function find(text: string, option: string) {
    await button(page, "Search").click();
    await page.getByRole("combobox", { name: "Search" }).fill(text);
    await page.getByRole("option", { name: option }).click();
  }
  await find("river", "Riverside");
  await find("p16", "P16");
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("P16");

  await find("3375600,25 528400,125", "N 3375600.250, E 528400.125");
  // The marker would tint the point.
  await page.keyboard.press("Escape");
  const stage = await page.locator("[data-stage]").boundingBox();
  await expect(async () => {
    const dots = await dotsOnScreen(page, LAYER_COLOURS[0]);
    const [zoom, latitude, longitude] = new URL(page.url()).hash.slice(1).split("/").map(Number);
    const at = await expectedPixel(page, { zoom, latitude, longitude }, p1);
    expect(distanceToNearest(dots, at)).toBeLessThan(1);
    expect(Math.hypot(at.x - stage.x - stage.width / 2, at.y - stage.y - stage.height / 2)).toBeLessThan(30);
  }).toPass({ timeout: 60_000 });

  // 30 m north and 40 m east of P1.
  await button(page, "Measure").click();
  await find("P1", "P1 CL");
  await find("3375630.25 528440.125", "N 3375630.250");
  await expect(page.getByRole("region", { name: "Measure" })).toContainText("Total length, m50.000");
});

test("the table reaches the last of more rows than a browser can scroll", async ({ page, user }) => {
  const count = 250_000;
  const project = await user.createProject("Scan", 4547);
  const rows = Array.from(
    { length: count },
    (_, i) => `S${i + 1},${3375000 + Math.floor(i / 500)}.125,${528000 + (i % 500)}.250,20.000`,
  );
  await user.importFile(project.id, "scan.csv", `Point,Northing,Easting,Elevation\n${rows.join("\n")}`);
  await page.goto(`/datalist?project=${project.id}`);
  await expect(names(page).first()).toHaveText("S1");
  await page.getByRole("grid").evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  await expect(names(page).last()).toHaveText(`S${count}`);
  await expect(pointRows(page).last().getByRole("gridcell").first()).toBeInViewport({ ratio: 1 });
});

test("the sample opens in one click, says that it is synthetic, and can be deleted and brought back", async ({
  page,
  user,
}) => {
  await page.goto("/");
  await button(page, "Open the sample project").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Synthetic data");
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", /^[1-9]\d\d/);

  await page.getByRole("banner").getByRole("link", { name: "Projects" }).click();
  await button(page, /^Actions for .*synthetic/i).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByText("No projects yet")).toBeVisible();
  await page.getByText("Undo").click();
  await expect(page.getByRole("region", { name: "In view" })).toContainText("10 layers");
  expect((await user.call("listProjects", { query: { spaceId: user.spaceId } })).items).toMatchObject([
    { synthetic: true },
  ]);
});

test("a drop of two files is shown whole and uncovered, and a dialog keeps clicks from the drawer", async ({
  page,
  user,
}) => {
  // Corners of a site of the map's own shape, which would otherwise lie under the legend and the side tools.
  const corners = (side: string, east: number) => ({
    name: `${side} boundary stones.csv`,
    mimeType: "text/csv",
    buffer: Buffer.from(`Name,Northing,Easting\n${side}1,3375000,${east}\n${side}2,3375620,${east}\n`),
  });
  const project = await user.createProject("Riverside", 4547);
  await page.goto(`/map?project=${project.id}`);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Add files").first().click()]);
  await chooser.setFiles([corners("west", 528_000), corners("east", 528_900)]);
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", "4");
  await expect(async () => {
    for (const colour of LAYER_COLOURS.slice(0, 2)) {
      // Smaller patches are the fringes of a blue link.
      const dots = (await dotsOnScreen(page, colour)).filter(({ size }) => size > 20);
      expect(dots, colour).toHaveLength(2);
    }
  }).toPass({ timeout: 60_000 });

  const { x, y, width, height } = await button(page, /^Hide west/).boundingBox();
  await button(page, "Export layer…").click();
  await page.getByRole("dialog").waitFor();
  const under = await page.evaluateHandle(
    ([left, top]) => document.elementFromPoint(left, top),
    [x + width / 2, y + height / 2],
  );
  expect(await under.evaluate((element) => element.closest("[data-dock]"))).toBeNull();
});

test("a track whose dots overlap shows in its colour, not in that of their rims", async ({ page, user }) => {
  // Through P1, at 25 dots to a pixel.
  const rows = Array.from({ length: 5000 }, (_, at) => `T${at},3375600.25,${(528_350.125 + at / 50).toFixed(3)}`);
  const project = await user.createProject("Lake", 4547);
  await user.importFile(project.id, "track.csv", `Name,Northing,Easting\n${rows.join("\n")}`);
  const view = { ...p1, zoom: 17 };
  await page.goto(`/map?project=${project.id}${fragmentOf(view)}`);
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", "5000");
  const middle = await expectedPixel(page, view, p1);
  await expect.poll(() => coloursAt(page, [middle])).toEqual([LAYER_COLOURS[0]]);
});
