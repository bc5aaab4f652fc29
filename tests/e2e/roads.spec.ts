import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { button, downloadOf, drawn, drop } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const vector = (name: string) => readFileSync(`tests/fixtures/vectors/${name}`, "utf8");
const [HIGHWAY, , , TABLE] = JSON.parse(vector("roads.json")).cases;

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const cell = (page: Page, heading: string, row: number) => page.getByLabel(`${heading}, row ${row}`, { exact: true });
const saved = (page: Page) => expect(page.getByRole("status").filter({ hasText: /^ ?Saved$/ })).toBeVisible();
const kilometres = (station: number) =>
  `K${Math.floor(station / 1000)}+${(station % 1000).toFixed(3).padStart(7, "0")}`;

const paste = (target: Locator, text: string) =>
  target.evaluate((element, content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", content);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

test("a pasted table gives its main points and a stake-out list, and survives a slip, a drag and a reload", async ({
  page,
  user,
  context,
}) => {
  const project = await user.createProject("Bypass", 4547);
  await page.goto(`/road?project=${project.id}`);
  await button(page, "New road…").last().click();
  await page.getByLabel("Name").fill("A1");
  await button(page, "Create").click();
  await paste(cell(page, "Name", 1), vector("road-intersections.csv"));

  await tab(page, "Main points").click();
  const rows = page.getByRole("table", { name: "Main points" }).getByRole("row");
  for (const [at, curve] of TABLE.curves.entries()) {
    const names = curve.TS === curve.SC ? { TS: "PC", ST: "PT" } : { TS: "TS", SC: "SC", CS: "CS", ST: "ST" };
    for (const [key, name] of Object.entries(names))
      await expect(rows.filter({ hasText: `${name}${at + 1}` })).toContainText(kilometres(curve[key]));
  }

  await tab(page, "Export").click();
  await page.getByLabel("Offsets, m").fill("-3.5 0 10.67");
  await page.getByLabel("From station").fill(kilometres(TABLE.stakes[0].station));
  const stakes = csvRows(String((await downloadOf(page, button(page, "Download"))).bytes)).slice(1);
  const numbersOf = (name: string) =>
    stakes
      .find(([own]) => own === name)
      .slice(1, 3)
      .map(Number);
  expect(numbersOf("K1+697.738R10.67")).toEqual(
    [TABLE.stakes[0].north, TABLE.stakes[0].east].map((value) => expect.closeTo(value, 3.7)),
  );
  // The end is the table's last point. From K1+700 to K4+720 are 152 stakes, beside the first, the end and 13 main points.
  expect([numbersOf("K4+727.533"), stakes.length]).toEqual([[3_375_977.483, 525_843.601], 3 * 167]);
  expect(stakes.find(([name]) => name === "K2+098.12")[4]).toBe("TS1");

  await tab(page, "Road").click();
  await tab(page, "Plan").click();
  await cell(page, "Radius", 3).click();
  await page.keyboard.type("350");
  await expect(cell(page, "Radius", 3)).toHaveValue("350");
  await page.keyboard.press("Escape");
  await expect(cell(page, "Radius", 3)).toHaveValue("358");
  await page.keyboard.press("ArrowLeft");
  await expect(cell(page, "East", 3)).toBeFocused();
  await cell(page, "Radius", 3).fill("3580");
  await expect(cell(page, "Radius", 3)).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("list", { name: "Audit" })).toContainText("Its tangent overlaps that of row 2");
  await page.keyboard.press("Control+KeyZ");
  await expect(cell(page, "Radius", 3)).toHaveValue("358");

  const handle = await page.locator('[data-handle="corner 2"]').boundingBox();
  await page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
  await page.mouse.down();
  await page.mouse.move(handle.x + handle.width / 2, handle.y - 15, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Number(await cell(page, "North", 3).inputValue())).toBeGreaterThan(3_375_400);
  await button(page.getByRole("region", { name: "Road editor" }), "Undo").click();
  await expect(cell(page, "North", 3)).toHaveValue("3375367.535");
  await saved(page);

  await context.route("**/roads/actons/*", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.fallback(),
  );
  await cell(page, "Radius", 4).fill("900");
  await expect(page.getByText("Your changes are kept in this browser")).toBeVisible();
  await page.reload();
  await expect(cell(page, "Radius", 4)).toHaveValue("900");
  const other = await context.newPage();
  await other.goto(page.url());
  await cell(page, "Radius", 2).fill("470");
  await cell(other, "Name", 1).fill("Start");
  await other.waitForRequest((request) => request.postData()?.includes('"Start"') ?? false);
  await other.close();
  await page.reload();
  await context.unroute("**/roads/actons/*");
  const id = new URL(page.url()).searchParams.get("road");
  await expect
    .poll(async () => (await user.call("getRoad", { params: { id }, query: {} })).road.plan.rows, {
      timeout: 60_000,
    })
    .toMatchObject([{ name: "Start" }, { radius: 470 }, {}, { radius: 900 }, {}]);
});

test("a dropped LandXML file is staked, checked against a survey, and not deleted unawares", async ({ page, user }) => {
  const project = await user.createProject("Highway");
  const [centre, aside] = HIGHWAY.stakes;
  await page.goto(`/road?project=${project.id}`);
  await drop(
    page,
    "design.xml",
    vector("road-highway.xml").replace("</CoordGeom>", '</CoordGeom><StaEquation staInternal="2600" staAhead="2550"/>'),
  );
  await expect(page.getByText("Used in 1 project")).toBeVisible();
  await button(page, "New road…").click();
  await page.getByLabel("Name").fill("ROAD-highway");
  await expect(page.getByText("Another road has this name.")).toBeVisible();
  await button(page, "Cancel").click();

  await page.keyboard.press("Control+KeyK");
  await page.getByRole("combobox").fill("K1+909.46");
  await page.getByRole("option", { name: /road-highway/ }).click();
  await page.getByLabel("Offset, m").fill("8.54");
  const result = page.getByRole("status", { name: "Result" });
  await expect(result).toContainText(
    `North, m${aside.north.toFixed(3)}East, m${aside.east.toFixed(3)}Centre-line height, m${aside.elevation.toFixed(3)}`,
  );
  await expect(page.getByRole("slider", { name: "Station cursor" })).toHaveAttribute("aria-valuetext", "K1+909.460");

  await tab(page, "Sections").click();
  await cell(page, "Width", 1).fill("10");
  await cell(page, "Slope, %", 1).fill("-2.5");
  await expect(result).toContainText(`Design height, m${(aside.elevation - 8.54 * 0.025).toFixed(3)}`);

  await page.getByLabel("Station", { exact: true }).fill("K2+570");
  await expect(result).toBeHidden();
  await button(page, /^Stretch 2/).click();
  await expect(result).toContainText("K2+570.000#2");
  await expect(drawn(page)).toHaveAttribute("data-road", "8");
  const pin = await page.locator("[data-road-pin]").boundingBox();
  await page.mouse.click(pin.x + pin.width / 2, pin.y + pin.height / 2);
  await expect(page.getByLabel("Station", { exact: true })).toHaveValue("");
  await expect(result).toContainText(/K2\+5[67]\d\.\d+#2Offset, m\d+\.\d+ \(right\)/);

  await user.importFile(
    project.id,
    "built.csv",
    `Name,Northing,Easting,Elevation\nA,${centre.north},${centre.east},${centre.elevation + 0.05}\nB,${aside.north},${aside.east},${aside.elevation - 0.21}\n`,
  );
  await tab(page, "As-built").click();
  await expect(page.getByText("Beyond tolerance: 1 of 2.")).toBeVisible();
  const report = csvRows(String((await downloadOf(page, button(page, "CSV"))).bytes));
  expect(report[2].slice(0, 11)).toEqual([
    "A",
    "",
    "Cut",
    "cross-section",
    "K1+916.845",
    "0.000",
    "3375608.209",
    "528587.795",
    "34.173",
    "34.123",
    "0.050",
  ]);

  await button(page, "Actions for road-highway").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText(["Highway"]);
  await button(page, "Take out and delete").click();
  await expect(page.getByText("No roads yet")).toBeVisible();
});
