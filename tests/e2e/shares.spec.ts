import { createFolder, tokenOf } from "#tests/server/support/shares.ts";
import { button, downloadOf, inspector, pointRows } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";

/** A right triangle with sides of 30, 40 and 50 m in EPSG:4547. */
const CORNERS = "Name,Northing,Easting,Elevation\nA,3362400,541200,21\nB,3362440,541200,22.5\nC,3362440,541230,20\n";
/** From PROJ. */
const PLACES = [
  { latitude: 30.380753304, longitude: 114.428647537 },
  { latitude: 30.381114113, longitude: 114.428649112 },
  { latitude: 30.381113089, longitude: 114.428961228 },
];

test.use({ hasTouch: true });

test("an outsider opens a link with a password on a phone, measures, and loses it when it is revoked", async ({
  page,
  context,
  server,
  user,
}) => {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "corners.csv", CORNERS);
  await user.importFile(project.id, "private.csv", "Name,Northing,Easting\nX,3362420,541215\n");

  await page.goto(`/map?project=${project.id}`);
  await button(page, "Actions for Riverside").click();
  await page.getByRole("menuitem", { name: "Share…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText(/^private/).click();
  await dialog.getByLabel("Password (optional)").fill("plumb bob");
  await button(dialog, "Make a link").click();
  await expect(dialog.getByText(/opens only on this computer/)).toBeVisible();
  await expect(dialog.getByRole("img", { name: "QR code" })).toBeVisible();
  const url = await dialog.getByRole("textbox", { name: "Link" }).inputValue();

  await page.goto("about:blank");
  await context.addCookies([{ name: "token", value: "stale", url: server.url }]);
  await page.setViewportSize({ width: 390, height: 780 });
  const view = { zoom: 17.5, latitude: 30.3807, longitude: 114.4288 };
  await page.goto(url + fragmentOf(view));
  await page.getByLabel("Password").fill("wrong");
  await button(page, "Open").tap();
  await expect(page.getByText(/not this link's password/)).toBeVisible();
  await page.getByLabel("Password").fill("plumb bob");
  await button(page, "Open").tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Riverside");
  await button(page, "Legend").tap();
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText(/^corners(\.csv)?$/);

  await button(page, "Point table").tap();
  await expect(pointRows(page)).toHaveCount(3);
  await expect(button(page, "Download the layer")).toHaveCount(0);
  await button(page, "Point table").tap();
  async function tapNear(place) {
    const { x, y } = await expectedPixel(page, view, place);
    await page.touchscreen.tap(x + 4, y - 3);
  }
  // The map may still be starting.
  await expect(async () => {
    await tapNear(PLACES[1]);
    await expect(inspector(page)).toContainText("3362440", { timeout: 5000 });
  }).toPass();

  await button(page, "Measure").tap();
  const figures = page.getByRole("region", { name: "Measure" });
  await tapNear(PLACES[0]);
  await expect(figures).toContainText("Click the next point");
  await tapNear(PLACES[2]);
  await expect(figures.getByRole("cell")).toHaveText([
    "A → C",
    "50.000",
    "036°52′12″",
    "-1.000",
    "Slope 50.010 -1.146° · -2.00 % · 1:50.00",
  ]);
  await tapNear(PLACES[1]);
  await expect(figures.locator("dl").first().getByRole("definition")).toHaveText([
    "80.000",
    "+1.500",
    "120.000",
    "600.00",
  ]);

  await button(page, "Layers").tap();
  await button(page, /^Hide corners/).tap();
  await expect(page.getByRole("list", { name: "Legend" })).toHaveCount(0);
  expect((await user.layers(project.id))[0].style.visible).toBe(true);

  const [link] = (await user.call("listSharesOf", { query: { fid: project.id } })).items;
  await user.call("revokeShare", { params: link });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cannot open this link");
  expect(page.url()).toContain(`/s/${tokenOf(link)}`);
});

test("a visitor browses a shared folder, previews and downloads a file, and saves a copy", async ({ page, user }) => {
  const folder = await createFolder(user, "Handover");
  await user.upload((await createFolder(user, "Отчёты", folder.id)).id, "说明.txt", "Benchmark on the church wall");
  const { url } = await user.call("createShare", {
    body: { kind: "folder", subjectId: folder.id, rights: "download" },
  });
  await page.goto(url);
  await button(page, "Отчёты").click();
  const file = await downloadOf(page, button(page, "Download 说明.txt"));
  expect([file.name, String(file.bytes)]).toEqual(["说明.txt", "Benchmark on the church wall"]);
  await button(page, /^说明/).click();
  await expect(page.getByText("Benchmark on the church wall")).toBeVisible();
  expect((await downloadOf(page, button(page, "Download all"))).name).toBe("Handover.zip");
  await button(page, "Save a copy to my files").click();
  await expect(page.getByText("A copy is in your files")).toBeVisible();
});
