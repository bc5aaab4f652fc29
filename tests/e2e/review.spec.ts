import type { Page } from "@playwright/test";
import { button, downloadOf, drawn, exported } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const drawer = (page: Page) => page.getByRole("region", { name: "RTK review" });
const tab = (page: Page, name: string) => page.getByRole("tab", { name });
const check = (page: Page, title: string) => button(drawer(page), new RegExp(`^${title} (\\d+ |Passed|Not checked)`));
const positions = (lines: string[]) => lines.slice(1).map((line) => line.split(",").slice(0, 4));

async function exportedPositions(page: Page) {
  await button(page, "Export layer…").click();
  return positions((await exported(page)).lines);
}

/** As they are planted in the sample job. */
const FAULTS = {
  Solution: [/^2011 Float/, /^2012 Single/],
  "Horizontal RMS": [/^2011/, /^2012/, /^2026 0\.052/],
  "Vertical RMS": [/^2011/, /^2012/, /^2032 0\.084/],
  PDOP: [/^2039 5\.6/],
  Satellites: [/^2045 5/],
  "Correction age": [/^2053 27/],
  "Repeat shots": [/^2005 0\.090\sm in plan, \+0\.021/],
  "Duplicate names": [/^2020/],
  "Height spikes": [/^2066 2\.[34]\d\d\sm above/],
  "Pole height": Array.from({ length: 6 }, (_, at) => new RegExp(`^${2077 + at} 2\\.000`)),
  "Control points": [/^CP3_chk CP3: 0\.[45]\d\d/],
  "Base position": Array.from({ length: 8 }, () => /Moved 0\.502\sm in plan, \+0\.530/),
};

test("the sample's faults are found, and a base shift comes and goes without a trace", async ({ page, user }) => {
  const project = await user.call("openSampleProject", { body: { spaceId: user.spaceId } });
  const file = (await user.call("listFiles", { query: { spaceId: user.spaceId } })).items.find(({ name }) =>
    name.startsWith("RTK"),
  );
  const original = positions(
    String(await user.download("file-version", file.versionId))
      .trim()
      .split("\r\n"),
  );

  await page.goto(`/map?project=${project.id}`);
  await button(page, "41 points need a decision").click();
  await expect(drawn(page)).toHaveAttribute("data-review-marks", /^[1-9]\d/);
  await expect(drawn(page)).toHaveAttribute("data-base-lines", "123");
  for (const [title, findings] of Object.entries(FAULTS)) {
    if (title !== "Solution") await check(page, title).click();
    await expect(drawer(page).getByRole("list", { name: title }).getByRole("listitem")).toHaveText(findings);
  }

  await button(page, "Correct…").click();
  await expect(page.getByRole("group", { name: "Effect" }).getByRole("definition")).toHaveText([
    "25",
    "-0.412",
    "+0.287",
    "-0.530",
    "41 → 16",
  ]);
  await button(page, "Apply").click();
  await expect(page.getByRole("list", { name: "Corrections" })).toContainText("25 points");
  await tab(page, "Verdict").click();
  for (const title of ["Base position", "Control points"]) await expect(check(page, title)).toContainText("Passed");

  const shift = [-0.412, 0.287, -0.53];
  expect((await exportedPositions(page)).map(([, ...numbers]) => numbers.map(Number))).toEqual(
    original.map(([, ...numbers], row) =>
      numbers.map((number, axis) =>
        expect.closeTo(Number(number) + (row >= original.length - 25 ? shift[axis] : 0), 4),
      ),
    ),
  );

  await tab(page, "Corrections").click();
  await button(page, "Actions for Base shift").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(drawer(page)).toContainText("None yet");
  expect(await exportedPositions(page)).toEqual(original);
});

test("points are decided on against typed control and tolerances, and go into the reports", async ({ page, user }) => {
  const project = await user.createProject("Quay", 4547);
  const job = `Name,Northing,Easting,Elevation,PDOP,Time
K1,3362400.030,541200.040,21.000,1.2,2024-05-17 08:00:00
B,3362410.000,541230.000,21.100,3.5,2024-05-17 08:10:00
C,3362440.000,541210.000,21.200,1.4,2024-05-17 08:20:00`;
  await user.importFile(project.id, "job.csv", job);
  await page.goto(`/rtk?project=${project.id}`);
  const verdict = drawer(page).getByRole("status");
  await expect(verdict).toContainText("Passed the checks that were made");
  await expect(check(page, "Solution")).toContainText("Not checked");

  await button(page, "Tolerances").click();
  await page.getByRole("dialog").getByLabel("PDOP").fill("3");
  await button(page, "Save").click();
  await tab(page, "Control").click();
  await button(page, "Add control points").click();
  for (const [label, text] of Object.entries({ "Name 1": "k1", "North, m 1": "3362400", "East, m 1": "541200" }))
    await page.getByLabel(label).fill(text);
  await button(page, "Save and lock").click();
  await expect(drawer(page)).toContainText("Locked");
  await tab(page, "Verdict").click();
  await expect(verdict).toContainText("2 points need a decision");

  // B is the middle of the three by time.
  await page.getByRole("img", { name: "By time: PDOP" }).click();
  await button(page, "Reject").click();
  await check(page, "Control points").click();
  await button(page, /^K1 k1: 0\.050/).click();
  await page.getByLabel("Reason", { exact: true }).fill("Mark is worn");
  await button(page, "Accept").click();
  await expect(verdict).toContainText("Passed the checks that were made");

  expect(String((await downloadOf(page, button(page, "Re-survey list"))).bytes)).toMatch(
    /\nB,3362410\.000,.*Rejected: PDOP: 3\.5\s*$/,
  );
  expect((await exportedPositions(page)).map(([name]) => name)).toEqual(["K1", "C"]);
  await button(page, "Report").click();
  await page.getByLabel("Language of the report").selectOption("zh-CN");
  await expect(page.frameLocator("iframe").getByText("已接受: Mark is worn")).toBeVisible();
});
