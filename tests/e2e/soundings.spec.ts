import type { Page } from "@playwright/test";
import { sentence } from "#tests/core/formats/instruments/sentence.ts";
import { button, drop, exported } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const ping = (clock: string, minutes: string, altitude: string, depth: string) =>
  sentence(`GNGGA,${clock},30${minutes},N,11418.0000,E,4,21,0.6,${altitude},M,-14.2,M,1.0,0131`) +
  sentence(`GPZDA,${clock},17,05,2024,,`) +
  sentence(`SDDPT,${depth},0.4`);
const LOG = ping("021500", "30.00", "25.10", "5.30") + ping("024500", "30.01", "25.50", "7.00");
const TIDE = "日期,时间,潮位(cm)\n2024/5/17,10:00,2300\n2024/5/17,11:00,2380\n";

async function exportedHeights(page: Page) {
  await button(page, "Apply").click();
  await expect(page.getByRole("list", { name: "Corrections" })).toBeVisible();
  await button(page, "Export layer…").click();
  return (await exported(page)).lines.slice(1).map((line) => Number(line.split(",")[3]));
}

test("a ship's log is coloured by depth, and gives bed levels by RTK height and by tide", async ({ page, user }) => {
  const project = await user.createProject("River");
  await page.goto(`/map?project=${project.id}`);
  await drop(page, "boat.log", LOG);
  await expect(page.getByText("Depth (m)")).toBeVisible();

  await page.getByRole("link", { name: "RTK review" }).click();
  await page.getByRole("tab", { name: "Corrections" }).click();
  await button(page, "Add a correction").click();
  await page.getByRole("menuitem", { name: "Bed level from depths" }).click();
  await page.getByLabel("Draft").fill("0.4");
  await page.getByLabel("Antenna above the water").fill("2");
  expect(await exportedHeights(page)).toEqual([17.4, 16.1]);

  await page.getByRole("list", { name: "Corrections" }).getByRole("button").last().click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await page.getByLabel("Water level from").selectOption("tide");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a tide table").click()]);
  await chooser.setFiles({ name: "tide.csv", mimeType: "text/csv", buffer: Buffer.from(TIDE) });
  await page.getByLabel("Hours that the table is ahead").fill("8");
  await expect(page.getByRole("group", { name: "Effect" })).toContainText("17.500");
  expect(await exportedHeights(page)).toEqual([17.5, 16.2]);
});
