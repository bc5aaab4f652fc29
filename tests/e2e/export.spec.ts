import { everyShape } from "#tests/core/formats/write/shapes.ts";
import { dxfRecords, exported as written } from "#tests/core/formats/write/support.ts";
import { button, exported, fieldFile } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

test("chosen layers go out as one DXF at a typed scale", async ({ page, user }) => {
  const project = await user.createProject("Site", 4547);
  await user.importFile(
    project.id,
    "design.fgb",
    (await written("flatgeobuf", [everyShape({ origin: [528_400, 3_375_600] })], { name: "design" })).bytes,
  );
  await user.importFile(project.id, "pnezd.csv", fieldFile("pnezd.csv"));
  await user.importFile(project.id, "spare.csv", "Name,Northing,Easting\nX,3375600,528400\n");
  await page.goto(`/map?project=${project.id}`);
  await button(page, /^pnezd/).click();
  await button(page, "Export layer…").click();

  const dialog = page.getByRole("dialog");
  await dialog.getByText("Several layers").click();
  await dialog.getByText("spare", { exact: true }).click();
  await dialog.getByText("DXF", { exact: true }).click();
  await dialog.getByText("Codes", { exact: true }).click();
  await dialog.getByLabel("Plot scale", { exact: true }).selectOption("typed");
  await dialog.getByLabel("Your scale").fill("large");
  await expect(button(page, "Export 21 features")).toBeDisabled();
  await dialog.getByLabel("Your scale").fill("1:750");

  const records = dxfRecords(new TextDecoder("gbk").decode((await exported(page)).bytes));
  const texts = records.filter(({ type }) => type === "TEXT");
  expect(new Set(texts.map((text) => `${text[8].split("-").at(-1)} ${text[40]}`))).toEqual(
    new Set(["NAME 1.5", "ELEV 1.5"]),
  );
  expect(texts.map((text) => text[1])).toEqual(expect.arrayContaining(["P1", "Бордюр"]));
  expect(texts.map((text) => text[1])).not.toContain("X");
});
