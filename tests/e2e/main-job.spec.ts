import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import { ADMINISTRATOR } from "#tests/server/support/client.ts";
import { answersFor, button, downloadOf, drawn, drop, exported, fieldFile, inspector } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { distanceToNearest, dotsOnScreen, expectedPixel, fragmentOf, type View } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

const { points } = answersFor("pnezd.csv");
const [p1, p9] = points;
const SITE: View = { zoom: 17, longitude: 114.2963, latitude: 30.5012 };
/** A pixel is 4 mm here. The centre is a little off the point, so that being in the middle proves nothing. */
const CLOSEST: View = { zoom: 24, longitude: p1.longitude - 0.000004, latitude: p1.latitude + 0.000003 };

test("a point file goes onto the map, comes back out with the same digits, and survives a restart", async ({
  page,
  server,
}) => {
  async function expectDrawnInPlace(view: View, places: typeof points, count: number) {
    await page.goto("about:blank");
    await page.goto(address + fragmentOf(view));
    await expect(drawn(page)).toHaveAttribute("data-drawn-points", "16");
    await expect(async () => {
      const dots = await dotsOnScreen(page, LAYER_COLOURS[0]);
      expect(dots).toHaveLength(count);
      for (const place of places)
        expect(distanceToNearest(dots, await expectedPixel(page, view, place))).toBeLessThan(0.5);
    }).toPass({ timeout: 60_000 });
  }
  async function expectSameDigits() {
    await button(page, "Export layer…").click();
    const { name, lines } = await exported(page);
    expect(name).toBe("pnezd.csv");
    expect(lines.slice(1)).toEqual(String(fieldFile("pnezd.csv")).trimEnd().split(/\r?\n/));
  }

  await test.step("create the administrator, sign out and sign in", async () => {
    await page.goto(server.setupUrl);
    await page.getByLabel("Your name").fill(ADMINISTRATOR.name);
    await page.getByLabel("E-mail").fill(ADMINISTRATOR.email);
    for (const field of await page.getByLabel("Password").all()) await field.fill(ADMINISTRATOR.password);
    await button(page, "Create the administrator").click();
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();

    await expect(page).toHaveURL(/\/sign-in\?/);
    await page.getByLabel("E-mail").fill(ADMINISTRATOR.email);
    await page.getByLabel("Password").fill("not the password");
    await button(page, "Sign in").click();
    await expect(page.getByRole("alert")).toContainText("password");
    await page.getByLabel("Password").fill(ADMINISTRATOR.password);
    await button(page, "Sign in").click();
  });

  await test.step("create a project and drop the file", async () => {
    await button(page, "New project").click();
    await page.getByLabel("Project name").fill("Riverside");
    await button(page, "Choose a coordinate system").click();
    await page.getByRole("searchbox", { name: "EPSG code" }).fill("4547");
    await button(page, /EPSG:4547/).click();
    await button(page, "Create project").click();
    await expect(page.getByText("Drop a point file on the map")).toBeVisible();
    await drop(page, "pnezd.csv");
    await expect(button(page, "pnezd 16 points")).toBeVisible();
    await expect
      .poll(
        async () =>
          (await drawn(page).getAttribute("data-drawn-points")) === "16" &&
          (await dotsOnScreen(page, LAYER_COLOURS[0])).length,
        "the map goes to the new layer",
      )
      .toBeGreaterThan(12);
  });
  const address = page.url().split("#")[0];

  await test.step("the points are where PROJ puts them, to half a pixel", async () => {
    await expectDrawnInPlace(CLOSEST, [p1], 1);
    await expectDrawnInPlace(SITE, points, 16);
  });

  await test.step("pick a point", async () => {
    const { x, y } = await expectedPixel(page, SITE, p9);
    await page.mouse.click(x, y);
    const [name, north, east, height] = String(fieldFile("pnezd.csv")).split("\n")[8].split(",");
    await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText(name);
    await expect(inspector(page).getByRole("definition")).toHaveText([
      "P9",
      "CP",
      "pnezd",
      north,
      east,
      height,
      p9.latitude.toFixed(9),
      p9.longitude.toFixed(9),
    ]);
    await expect(page.getByRole("group", { name: "Position under the cursor" })).toHaveText(
      `N ${north}E ${east}H ${height}`,
    );
  });

  await test.step("export", expectSameDigits);

  await test.step("kill the server and start it again", async () => {
    await server.stop("SIGKILL");
    await expect(page.getByRole("contentinfo")).toContainText("No connection");
    await server.start();
    await expect(page.getByRole("contentinfo")).toContainText("Saved");

    await expectDrawnInPlace(SITE, points, 16);
    await expectSameDigits();
    await page.getByRole("link", { name: "Files" }).click();
    await button(page, "Actions for pnezd.csv").click();
    expect((await downloadOf(page, page.getByRole("menuitem", { name: "Download" }))).bytes).toEqual(
      fieldFile("pnezd.csv"),
    );
  });
});
