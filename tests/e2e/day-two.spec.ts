import type { Page } from "@playwright/test";
import { conversionTo } from "#core/survey/steps/conversions.ts";
import { editing } from "#tests/server/support/editing.ts";
import { exportedRows } from "#tests/server/support/site.ts";
import { button, downloadOf, drawn, drop } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const csv = (...rows: string[]) => ["Name,Northing,Easting,Elevation", ...rows].join("\n");
const FIRST = [
  "P1,3362400.000,541200.000,21.000",
  "P2,3362420.000,541200.000,21.000",
  "P3,3362420.000,541230.000,21.000",
];
const numbers = (rows: string[]) =>
  rows.map((row) =>
    row
      .split(",")
      .slice(0, 4)
      .map((cell, at) => (at > 0 ? Number(cell) : cell)),
  );
const dialog = (page: Page) => page.getByRole("dialog");

async function firstDay(user) {
  const project = await user.createProject("Quay", 4547);
  await user.importFile(project.id, "day1.csv", csv(...FIRST));
  const [layer] = await user.layers(project.id);
  const newest = async () => (await user.layers(project.id))[0];
  return {
    project,
    layer,
    setSteps: async (...steps) =>
      user.call("setSteps", { params: layer, body: { baseVersionId: (await newest()).version.id, steps } }),
    rows: async () =>
      numbers(await exportedRows(user, project.id, { versionId: (await newest()).version.id, withRejected: true })),
  };
}

test("a second file is compared and merged, and the first day's export is made again", async ({ page, user }) => {
  const { project, setSteps, rows } = await firstDay(user);
  await setSteps({ kind: "shift", north: 1, east: 0, height: 0, featureIds: null });
  await rows();
  await page.goto(`/rtk?project=${project.id}`);
  await expect(page.getByRole("combobox", { name: "Layer" })).toBeVisible();
  await drop(
    page,
    "day2.csv",
    csv("P1,3362401.010,541200.000,21.020", "P2,3362421.048,541200.064,21.000", "P4,3362400.000,541230.000,21.000"),
  );
  await expect(page.getByText("“day2” repeats 2 names of “day1”")).toBeVisible();

  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.getByRole("tabpanel").getByRole("status")).toHaveText("P2 moved 80 mm, 1 added, 1 missing");
  await expect(drawn(page)).toHaveAttribute("data-review-marks", /^[1-9]/);
  await page.getByLabel("Plan tolerance").fill("0.005");
  await expect(page.getByRole("tabpanel").getByRole("status")).toContainText("1 more beyond tolerance");
  const { bytes } = await downloadOf(page, button(page, "Export as CSV"));
  expect(String(bytes)).toContain("\r\nP2,Beyond tolerance,0.048,0.064,0.080,0.000,3362421.048,");

  await page.keyboard.press("Digit2");
  await button(page, "Actions for day2").click();
  await page.getByRole("menuitem", { name: "Merge into another layer…" }).click();
  await expect(dialog(page).getByLabel("What to do with P2")).toHaveValue("both");
  await dialog(page).getByLabel("What to do with P2").selectOption("rename");
  await dialog(page).getByLabel("What to do with P1").selectOption("average");
  await button(dialog(page), "Merge").click();
  await expect(page.getByText("Merged into “day1”")).toBeVisible();
  await expect(button(page, "Actions for day2")).toBeHidden();

  await button(page, "Actions for Quay").click();
  await page.getByRole("menuitem", { name: "Exports" }).click();
  await expect(dialog(page).getByRole("listitem")).toContainText(/Out of date.*“day1” has changed since: edited/);
  const again = await downloadOf(page, button(dialog(page), "Export again"));
  expect(numbers(String(again.bytes).trim().split("\r\n").slice(1))).toEqual([
    ["P1", 3362401.005, 541200, 21.01],
    ["P2", 3362421, 541200, 21],
    ["P3", 3362421, 541230, 21],
    ["P2_2", 3362421.048, 541200.064, 21],
    ["P4", 3362400, 541230, 21],
  ]);
});

test("a new version of a file updates its converted layer and keeps the edits, until that is undone", async ({
  page,
  user,
}) => {
  const { project, layer, setSteps, rows } = await firstDay(user);
  const vertices = [{ north: 3362400, east: 541200, height: 21, decimals: [3, 3, 3] }];
  await user.call(
    "editLayer",
    editing(layer, { id: 1, feature: { id: 1, shape: "point", name: "BM1", code: "", attributes: {}, vertices } }),
  );
  // The same zone, with its number before the easting.
  await setSteps(conversionTo(layer.version.placement, await user.system(4526)));
  const before = await rows();

  await page.goto(`/map?project=${project.id}`);
  await button(page, "Actions for day1").waitFor();
  await drop(page, "day1.csv", csv(FIRST[0], "P2,3362420.100,541200.000,21.000", "P4,3362400.000,541230.000,21.000"));
  await expect(dialog(page).getByRole("combobox").last()).toHaveValue("update");
  await button(dialog(page), "Import").click();
  await expect(dialog(page).getByRole("list", { name: "What was found" }).getByRole("listitem")).toHaveText([
    "New 1",
    "Moved or edited 2",
    "No longer in the file 1",
  ]);
  await button(dialog(page), "Merge").click();
  await expect(page.getByText("Merged into “day1”")).toBeVisible();
  expect(await rows()).toEqual([
    ["BM1", 3362400, 38541200, 21],
    ["P2", 3362420.1, 38541200, 21],
    ["P4", 3362400, 38541230, 21],
  ]);

  await page.keyboard.press("Control+KeyZ");
  await expect(page.getByText("Undone in “day1”")).toBeVisible();
  expect(await rows()).toEqual(before);
});
