import { unzipSync } from "fflate";
import { backupsOf } from "#tests/server/support/archives.ts";
import { createSite, POINTS } from "#tests/server/support/site.ts";
import { button, downloadOf } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

test("a project is backed up, downloaded and restored into a group, and half an archive is refused", async ({
  page,
  user,
}) => {
  const { project } = await createSite(user);
  const group = await user.call("createGroup", { body: { name: "Crew" } });
  const dialog = page.getByRole("dialog");
  async function act(name: string, action: string) {
    await button(page, `Actions for ${name}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  }

  await page.goto(`/map?project=${project.id}`);
  await page.getByText("points", { exact: true }).first().waitFor();
  await page.keyboard.press("ControlOrMeta+k");
  await dialog.getByRole("combobox").fill("Back up");
  await page.getByRole("option", { name: "Back up the project" }).click();
  await button(dialog, "Back up").click();
  const { name, bytes } = await downloadOf(page, button(dialog, "Download"));
  expect(String(Buffer.from(unzipSync(bytes)["files/points.csv"]))).toBe(POINTS);

  await user.upload((await backupsOf(user)).id, "half.survey.zip", bytes.subarray(0, bytes.length >> 1));
  await page.goto("/file");
  await button(page, /^Project backups/).click();
  await act("half.survey.zip", "Restore this backup");
  await button(dialog, "Restore").click();
  await expect(dialog).toContainText("The end of this archive is missing");
  await button(dialog, "Cancel").click();

  await act(name, "Restore this backup");
  await dialog.getByLabel("Restore into").selectOption("Crew");
  await button(dialog, "Restore").click();
  await button(dialog, "Open project").click();
  const { items } = await user.call("listProjects", { query: { spaceId: group.id } });
  await expect(page).toHaveURL(new RegExp(items[0].id));
  await expect(page.getByText("points", { exact: true }).first()).toBeVisible();
});
