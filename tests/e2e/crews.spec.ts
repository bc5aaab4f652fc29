import { parseSystem } from "#core/geodesy/parse-system.ts";
import { newRoad } from "#core/survey/road/road.ts";
import { beside, SITE } from "#tests/core/survey/crews/support.ts";
import { button, downloadOf } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { coloursAt, expectedPixel, fragmentOf, isNear } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

/** Where 500,000 east and 0 north of UTM zone 31 lie. */
const ORIGIN = { latitude: 0, longitude: 3 };

test("a simulated rover crosses a fence, and one warning appears", async ({ page, user }) => {
  const { spaceId } = user;
  const plan = {
    method: "intersections" as const,
    rows: [
      { north: 0, east: 500_000 },
      { north: 240, east: 500_000 },
    ],
  };
  await user.call("createRoad", {
    body: { spaceId, name: "Haul road", road: newRoad({ system: parseSystem("EPSG:32631"), plan }) },
  });
  const view = { ...beside(0, 100, ORIGIN), zoom: 17 };
  const pixelOf = (east: number, north: number) => expectedPixel(page, view, beside(east, north, ORIGIN));
  const tab = (name: string | RegExp) => page.getByRole("tab", { name }).click();
  await page.goto(`/crew${fragmentOf(view)}`);

  await test.step("draw the fence", async () => {
    await tab("Rules");
    await button(page, "Add a rule").click();
    await page.getByLabel("Name").fill("Quarry");
    await button(page, "Draw on the map").click();
    await page.locator("main canvas[data-crew-positions]").waitFor();
    for (const [east, north] of [
      [-50, -30],
      [50, -30],
      [50, 100],
      [-50, 100],
    ]) {
      const { x, y } = await pixelOf(east, north);
      await page.mouse.click(x, y);
    }
    await expect(page.getByLabel("Fence")).toHaveValue(/^(.+\n){3}.+$/);
    await button(page, "Save").click();
    await expect(page.getByRole("list", { name: "Rules" })).toContainText("Leaves the fence");
  });

  await test.step("drive through it", async () => {
    await tab("Devices");
    await button(page, "Try a simulated one").click();
    await expect(page.getByLabel("Movement")).toContainText("Haul road");
    await page.getByLabel("Speed, km/h").fill("144");
    await button(page, "Start").click();
    await expect(page.getByText("Simulated · Test rover: Left the fence (Quarry)")).toBeVisible();
    await expect(page.getByText("The simulation has ended.")).toBeVisible();
    await expect(page.getByRole("list", { name: "Devices" })).toContainText(/Test rover.*Fixed · \d+ s ago.*Simulated/);
  });

  await test.step("see the rover, its track and the warning in their places", async () => {
    await page.goto("about:blank");
    await page.goto(`/crew${fragmentOf(view)}`);
    await expect(page.locator("[data-crew-positions]")).not.toHaveAttribute("data-crew-positions", /^[01]$/);
    // At 40 m/s, the first position past the fence is 120 m along.
    const [rover, warning] = await coloursAt(page, [await pixelOf(0, 240), await pixelOf(2.6, 118)]);
    expect([isNear(rover, "#2b9348"), isNear(warning, "#e03131")]).toEqual([true, true]);
  });

  await test.step("export and acknowledge it", async () => {
    await tab(/^Warnings/);
    await expect(page.getByRole("list", { name: "Warnings" }).getByRole("listitem")).toHaveText([
      /Left the fence · Test rover/,
    ]);
    await button(page, "Actions for Warnings").click();
    const { bytes } = await downloadOf(page, page.getByRole("menuitem", { name: "Export as CSV" }));
    const [, row, ...rest] = String(bytes).trim().split("\r\n");
    const cells = JSON.parse(`[${row}]`);
    expect([cells.slice(1, 4), cells[8], rest]).toEqual([["Test rover", "Quarry", "Left the fence"], "Simulated", []]);
    expect(Number(cells[4])).toBeCloseTo(beside(0, 120 / 0.9996, ORIGIN).latitude, 8);
    await button(page, "Acknowledge").click();
    await expect(page.getByText("No open warnings")).toBeVisible();
  });

  await test.step("replay the day", async () => {
    await tab("Replay");
    await page.getByRole("button", { name: /^Test rover/ }).click();
    await page.getByRole("slider").press("End");
    await expect(page.getByText(beside(0, 240 / 0.9996, ORIGIN).latitude.toFixed(8))).toBeVisible();
  });
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 390, height: 844 },
    geolocation: { ...SITE, accuracy: 4 },
    permissions: ["geolocation"],
  });

  test("a member finds a point, and shares their position only by choice", async ({ page, context, user }) => {
    const [project, { latitude, longitude }] = [await user.createProject("Site", 4547), beside(30, 40)];
    await user.importFile(project.id, "pegs.csv", `name,lat,lon\nPEG7,${latitude},${longitude}\n`);
    const query = { spaceId: user.spaceId };
    await page.goto(`/crew?project=${project.id}`);
    await page.getByRole("tab", { name: "Me" }).click();
    await button(page, "Find my position").click();
    await button(page, "Search for a point").click();
    await page.getByRole("dialog").getByRole("combobox").fill("PEG7");
    await page.getByRole("option", { name: /^PEG7/ }).click();
    await expect(page.getByRole("group", { name: "The way to a point" })).toHaveText("50.0 m37° from true north");
    expect((await user.call("listDevices", { query })).total).toBe(0);
    // The project's zone is in China, and the phone in Moscow.
    await expect(page.getByText("it has no grid coordinates")).toBeVisible();

    await button(page, "Share my position").click();
    await button(page, "Stop sharing").waitFor();
    await context.setGeolocation({ ...beside(0, 10), accuracy: 4 });
    await expect(page.getByRole("group", { name: "The way to a point" })).toHaveText("42.4 m45° from true north");
    await expect
      .poll(async () => (await user.call("getCrewNews", { query })).news[0]?.positions)
      .toMatchObject([beside(0, 10)]);
    await button(page, "Stop sharing").click();
    await button(page, "Share my position").waitFor();
    expect((await user.call("listDevices", { query })).items).toMatchObject([{ personal: true, active: false }]);

    await button(page, "Share my position").click();
    await expect(page.getByRole("link", { name: "Crews" })).toHaveAttribute("aria-description", /is being shared/);
    await page.goto("about:blank");
    await expect.poll(async () => (await user.call("listDevices", { query })).items[0].active).toBe(false);
  });
});
