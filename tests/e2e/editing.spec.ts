import type { Page } from "@playwright/test";
import { Client } from "#tests/server/support/client.ts";
import { exportedRows, POINTS } from "#tests/server/support/site.ts";
import { button, downloadOf, pointRows } from "./support/actions.ts";
import { expect, faultsOf, test } from "./support/fixtures.ts";

const COLLEAGUE = { name: "Мария 李", email: "maria@example.test", password: "another horse 2" };
const [NAME, NORTH, CODE] = [0, 1, 4];
const EDITS = /\/edits$/;

const cell = (page: Page, row: number, column: number) => pointRows(page).nth(row).getByRole("gridcell").nth(column);
const status = (page: Page) => page.locator("footer").getByRole("status");

async function type(page: Page, row: number, column: number, text: string) {
  await cell(page, row, column).click();
  await page.keyboard.type(`${text}\n`);
  await expect(cell(page, row, column)).toHaveText(text);
}

test("two members edit one layer, one of them without a connection", async ({
  page,
  context,
  user,
  browser,
  server,
}) => {
  await user.call("setSignInOptions", { body: { signUp: true } });
  await new Client(server.url).call("signUp", { body: { ...COLLEAGUE, redirect: "/" } });
  const colleague = await new Client(server.url).signIn(COLLEAGUE);
  const groupId = (user.spaceId = (await user.call("createGroup", { body: { name: "Office" } })).id);
  const { code } = await user.call("createInvitation", { body: { groupId, role: "editor" } });
  await colleague.call("joinGroup", { body: { code } });
  const project = await user.createProject("Bridge", 4547);
  await user.importFile(project.id, "points.csv", POINTS);
  const newest = async () => (await user.layers(project.id))[0];

  const second = await browser.newContext();
  const faults = faultsOf(second);
  await second.addCookies([{ name: "token", value: colleague.token, url: server.url }]);
  const other = await second.newPage();
  await Promise.all([page, other].map((each) => each.goto(`${server.url}/datalist?project=${project.id}`)));
  const dialog = page.getByRole("dialog");

  await test.step("each sees the other's edits, and fetches nothing else for them", async () => {
    await Promise.all([page, other].map((each) => expect(pointRows(each)).toHaveCount(3)));
    const downloads = [];
    page.on("request", (request) => request.url().includes("/file/content") && downloads.push(request.url()));
    await type(page, 0, NAME, "Peg");
    await expect(status(page)).toHaveText("Saved");
    await type(other, 0, CODE, "BM");
    for (const each of [page, other]) await expect(pointRows(each).first()).toHaveText(/Peg.*BM/);
    expect(downloads).toEqual([]);
  });

  await test.step("an undo leaves the colleague's change alone", async () => {
    await page.keyboard.press("Control+z");
    await expect(pointRows(other).first()).toHaveText(/A3362400.*BM/);
    await page.keyboard.press("Control+Shift+z");
    await expect(cell(other, 0, NAME)).toHaveText("Peg");
  });

  await test.step("edits without a connection wait through a reload", async () => {
    await expect(status(page)).toHaveText("Saved");
    await context.setOffline(true);
    await type(page, 1, NORTH, "3362411.111");
    await type(page, 2, NAME, "Mine");
    await expect(status(page)).toHaveText("2 edits waiting");
    await button(page, "2 edits waiting").click();
    await expect(dialog).toContainText("2 edits waiting (2 changed)");
    await button(dialog, "Close").click();
    await type(other, 1, NORTH, "3362412.222");
    await type(other, 2, CODE, "EP");
    await expect(status(other)).toHaveText("Saved");

    await context.route(EDITS, (route) => route.abort());
    await context.setOffline(false);
    await page.reload();
    await expect(status(page)).toHaveText("2 edits waiting");
    await expect(cell(page, 2, NAME)).toHaveText("Mine");
    await context.unroute(EDITS);
    await page.evaluate(() => dispatchEvent(new Event("online")));
  });

  await test.step("a clash shows both values, and the rest is saved meanwhile", async () => {
    await expect(pointRows(other).nth(2)).toHaveText(/Mine.*EP/);
    await button(page, "1 edit not saved").click();
    await expect(dialog.getByRole("group", { name: "Б" })).toContainText(/Mine.*Мария 李.*3362411\.111.*3362412\.222/);
    await button(dialog, "Keep mine").click();
    await button(dialog, "Done").click();
    await expect(cell(other, 1, NORTH)).toHaveText("3362411.111");
    expect(await exportedRows(user, project.id, { versionId: (await newest()).version.id })).toEqual([
      "Peg,3362400.120,541200.500,21.000,BM",
      "Б,3362411.111,541260.250,22.50,树",
      "Mine,3362450.000,541230.000,,EP",
    ]);
  });

  await test.step("the history shows before and after, and a restore can be undone", async () => {
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await page.keyboard.press("y");
    const history = page.getByRole("region", { name: /^History of/ });
    await button(history, /^1 changed Version 3/).click();
    await expect(history.getByRole("table")).toHaveText("BeforeAfterCodeCPBM");
    await button(history, /^Imported/).click();
    await button(history, "Restore version 1").click();
    await expect(cell(other, 2, NAME)).toHaveText("C");
    await page.keyboard.press("Control+z");
    await expect(cell(other, 2, NAME)).toHaveText("Mine");
  });

  await test.step("an edit to a deleted layer is kept, and can be downloaded and sent again", async () => {
    const params = await newest();
    await context.route(EDITS, (route) => route.abort());
    await type(page, 0, NAME, "Late");
    await user.call("deleteLayer", { params });
    await context.unroute(EDITS);
    await button(page, "1 edit not saved").click();
    await expect(dialog).toContainText("The layer has been deleted");
    const { bytes } = await downloadOf(page, button(dialog, "Download as CSV"));
    expect(String(bytes)).toContain("Late,3362400.120,541200.500,21.000,BM,changed");
    await user.call("restoreLayer", { params });
    await button(dialog, "Try again").click();
    await expect(cell(other, 0, NAME)).toHaveText("Late");
  });
  await second.close();
  expect(faults).toEqual([]);
});
