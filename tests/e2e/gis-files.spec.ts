import { readFileSync } from "node:fs";
import { button, drop } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const part = (name: string) => readFileSync(`tests/fixtures/gis/${name}`);

test("a shapefile's loose parts become one layer, and a drawing in millimetres is mended", async ({ page, user }) => {
  const project = await user.createProject("Site");
  await page.goto(`/map?project=${project.id}`);
  const dialog = page.getByRole("dialog", { name: /^Import / });

  await drop(page, "marks.shp", part("marks.shp"));
  await expect(page.getByText("“marks.dbf” is missing")).toBeVisible();
  await drop(page, "marks.dbf", part("marks.dbf"));
  await expect(dialog).toContainText("“marks.prj”, which states the coordinate system, is missing.");
  await expect(dialog.getByRole("row", { name: /^marks 2 points/ })).toContainText("界桩");
  await drop(page, "marks.prj", part("marks.prj"));
  await expect(dialog).toBeHidden();
  await expect(button(page, "Review and import")).toBeHidden();
  await expect
    .poll(() => user.layers(project.id))
    .toMatchObject([{ version: { placement: { system: { epsg: 4547 } } } }]);

  const fence = "Pline 2\n528400000 3375600000\n528420000 3375610000";
  await drop(page, "fence.mif", `Version 300\nCoordSys NonEarth Units "mm"\nColumns 0\nData\n${fence}\n`);
  await button(dialog, "Apply this fix").click();
  await expect(dialog.getByLabel("Drawn in")).toHaveValue("millimetre");
  await expect(dialog).toContainText("1 feature ready");
  await button(dialog, "Import").click();
  const boundsOfFence = async () =>
    (await user.layers(project.id)).find(({ name }) => name === "fence")?.version.bounds;
  await expect.poll(boundsOfFence).toEqual([528400, 3375600, 528420, 3375610]);
});
