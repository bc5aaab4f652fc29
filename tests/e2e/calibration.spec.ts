import { readFileSync } from "node:fs";
import { button, drawn, exported } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const fixture = (name) => readFileSync(`tests/fixtures/calibration/${name}`, "utf8");
const PAIRS = fixture("site.csv")
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split(","));
const { checks } = JSON.parse(fixture("answers.json")).calibrations.find(({ heights }) => heights === "plane");

test("a calibration names its blunder, is saved, and converts the layer as NumPy does", async ({ page, user }) => {
  const project = await user.createProject("Quay");
  const [longitude, latitude, height, ...onGrid] = checks[0];
  const shots = [
    ...PAIRS.map((pair) => pair.slice(0, 4)),
    ["BAD", 30.485, 114.3, 30],
    ["P", latitude, longitude, height],
  ];
  await user.importFile(project.id, "gnss.csv", ["Name,Latitude,Longitude,Ellipsoidal height", ...shots].join("\n"));
  const points = [...PAIRS, ["BAD", 0, 0, 0, 9463, 4777, 44.2]].map(([name, , , , north, east, elevation]) => ({
    name,
    north: Number(north),
    east: Number(east),
    height: Number(elevation),
  }));
  await user.call("setControl", { params: project, body: { control: { system: null, points } } });

  await page.goto(`/rtk?project=${project.id}`);
  await page.getByRole("tab", { name: "Calibrate" }).click();
  await page.getByLabel("Height fit").selectOption("plane");
  await expect(page.getByText("“BAD” is a likely blunder")).toBeVisible();
  await expect(drawn(page)).toHaveAttribute("data-review-marks", /^[1-9]/);
  await page.getByRole("checkbox", { name: "Use BAD" }).uncheck({ force: true });
  await expect(page.getByText("is a likely blunder")).toBeHidden();

  await button(page, "Save the calibration").click();
  await button(page, "Apply to this layer…").click();
  await button(page, "Apply").click();
  await expect(page.getByRole("list", { name: "Corrections" })).toContainText("Quay site grid");
  await button(page, "Export layer…").click();
  const [, ...numbers] = (await exported(page)).lines.at(-1).split(",");
  expect(numbers.slice(0, 3).map(Number)).toEqual(onGrid.map((number) => expect.closeTo(number, 2.7)));
});
