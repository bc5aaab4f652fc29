import { button } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const SHOTS = `Name,North,East,Height,Code
1,3375000.000,528400.000,21.10,EP B
2,3375000.000,528410.000,21.20,KRB B
3,3375010.250,528400.500,21.30,EP
4,3375020.000,528400.000,21.40,EP E/KRB
5,3375005.000,528405.000,21.50,MH
`;

test("coded points join into lines, an unknown code is added, and the set is saved", async ({ page, user }) => {
  const project = await user.createProject("Street", 4547);
  await user.importFile(project.id, "Day 1.csv", SHOTS);
  await page.goto(`/map?project=${project.id}`);
  await button(page, "Actions for Day 1").click();
  await page.getByRole("menuitem", { name: "Codes and linework…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toHaveText("1 line · 0 areas");
  await button(dialog, "Apply").click();
  await expect(button(page, "Actions for Day 1 linework")).toBeVisible();

  await page.keyboard.press("c");
  await dialog.getByLabel("Add KRB to the set").selectOption({ label: "The same as BC" });
  await expect(dialog.getByRole("status")).toHaveText("2 lines · 0 areas");
  await dialog.getByLabel("Code set", { exact: true }).fill("Street codes");
  await button(dialog, "Save the set").click();
  await button(dialog, "Apply").click();
  await expect(dialog).toBeHidden();

  // Joining again replaces the first line instead of doubling it.
  const linework = async () => (await user.layers(project.id))[1].version;
  await expect.poll(async () => (await linework()).number).toBe(2);
  const layers = [{ versionId: (await linework()).id }];
  const { id } = await user.export({ projectId: project.id, name: "x", format: "csv", layers });
  const text = String(await user.download("export", id));
  expect(text.match(/LINESTRING[^)]*\)/g)).toEqual([
    "LINESTRING Z (528400.000 3375000.000 21.10,528400.500 3375010.250 21.30,528400.000 3375020.000 21.40)",
    "LINESTRING Z (528410.000 3375000.000 21.20,528400.000 3375020.000 21.40)",
  ]);

  await page.goto("/file");
  await page.getByText("Code sets", { exact: true }).click();
  await button(page, "Actions for Street codes.json").click();
  await page.getByRole("menuitem", { name: "Edit the code set…" }).click();
  await expect(dialog.getByLabel("Aliases: BC")).toHaveValue(/KRB$/);
});
