import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { APP_ROUTES } from "#src/app/routes.ts";
import { DRAWER_PATHS } from "#src/state/address.ts";
import { Client } from "#tests/server/support/client.ts";
import { addDevice } from "#tests/server/support/crews.ts";
import { tokenOf } from "#tests/server/support/shares.ts";
import { addPlan, orderByTransfer, SETTINGS } from "#tests/server/support/shop.ts";
import { button, inspector } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

/** For each route, a text that is there once its content is. A new route fails the test until it has one. */
const SHOWS: Record<string, string | RegExp> = {
  "/folder": "10 layers",
  "/map": "Topographic survey",
  "/datalist": "North, m",
  "/datalist-gis": "North, m",
  "/rtk": "Checks",
  "/road": "Access road",
  "/rtkmodel": "Stockpile scan",
  "/rtkimg": "Stockpile flight",
  "/file": "RTK job with planted faults.csv",
  "/group": "Invitations",
  "/crew": "Rover",
  "/orders": "Team",
  "/sign-in": "Password",
  "/sign-in/callback": "You could not be signed in",
  "/setup": "Password again",
  "/sign-up": "Create an account",
  "/reset-password": "Reset your password",
  "/user-center": "Preferences",
  "/join/:code": "Office",
  "/s/:token": "Topographic survey",
  "/403": "403",
  "/vip": "Team",
  "/submitsensorinfo": "Request a SIM update",
  "/uav/privacy/:language": "the software's template",
  "/uav/service/:language": "the software's template",
  "/uav/liftban": "the software's template",
  "/ship/privacy/:language": "the software's template",
  "/ship/service/:language": "the software's template",
  "/notice/updatesim": "the software's template",
};
const PAGES = APP_ROUTES.filter((route) => "page" in route);
const isDrawer = (path: string) => DRAWER_PATHS.some((each) => each === path);

/** Within the page, since a load with the map takes seconds. */
const navigate = (page: Page, address: string) => page.evaluate((to) => history.pushState(null, "", to), address);

/** A colour that is still changing would be judged half way. */
async function settled(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter(({ effect }) => effect.getComputedTiming().endTime !== Infinity)
        .map(({ finished }) => finished),
    ),
  );
}

/** Every rule in the present colours, then contrast in the others, which stay for the next page. */
async function expectAccessible(page: Page, place: string) {
  async function scan(axe: AxeBuilder) {
    await settled(page);
    const { violations, passes } = await axe.analyze();
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    expect.soft(found, place).toEqual([]);
  }
  // The legacy mode opens no second tab for each scan. It only leaves out frames of other origins, and there are none.
  async function axe() {
    // Sending axe to the page takes longer than a scan, so it is sent once for each load.
    const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
    return new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ["violations"] });
  }
  await scan(await axe());
  const isDark = () => page.evaluate(() => document.documentElement.classList.contains("dark"));
  const wasDark = await isDark();
  await page.emulateMedia({ colorScheme: wasDark ? "light" : "dark" });
  await expect.poll(isDark).toBe(!wasDark);
  await scan((await axe()).withRules("color-contrast"));
}

async function expectFocusShown(target: Locator) {
  await expect(target).toBeFocused();
  await expect(target).toHaveCSS("outline-style", "solid");
  await expect(target).not.toHaveCSS("outline-width", "0px");
}

test("axe finds nothing serious on any route, light or dark, and the drawers work by keyboard", async ({
  page,
  context,
  server,
}) => {
  // Some seventy scans, which on a busy machine outlast the usual limit.
  test.slow();
  expect(Object.keys(SHOWS).sort()).toEqual(PAGES.map(({ path }) => path).sort());
  const checked = new Set<string>();
  async function check(path: string, within = page.getByRole("main")) {
    await expect(within, path).toContainText(SHOWS[path]);
    await expectAccessible(page, path);
    checked.add(path);
  }
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const isFocused = (target: Locator) => target.evaluate((element) => element === document.activeElement);
  async function tabTo(target: Locator, key = "Tab") {
    await target.waitFor();
    for (let presses = 0; presses < 60 && !(await isFocused(target)); presses++) await press(key);
    await expect(target).toBeFocused();
  }

  await page.goto(server.setupUrl);
  await check("/setup");

  const user = await new Client(server.url).createAdministrator(server.setupUrl);
  const groupId = (user.spaceId = (await user.call("createGroup", { body: { name: "Office" } })).id);
  const project = await user.call("openSampleProject", { body: { spaceId: groupId } });
  const { code } = await user.call("createInvitation", { body: { groupId, role: "editor" } });
  const layers = await user.layers(project.id);
  // Axe cannot see into the map, which each change of colours would draw again.
  for (const layer of layers.filter(({ name }) => name !== "Control points"))
    await user.call("updateLayer", { params: layer, body: { style: { visible: false } } });
  const ids = layers.filter(({ kind }) => kind === "features").map(({ id }) => id);
  const share = await user.call("createShare", {
    body: { kind: "project", subjectId: project.id, rights: "view", layers: { ids, frozen: true } },
  });
  await addDevice(user);
  await user.call("setSaleSettings", { body: { ...SETTINGS, free: { quotaBytes: 2 ** 30, memberLimit: 2 } } });
  await orderByTransfer(user, await addPlan(user, { quotaBytes: 2 ** 31 }));

  const parameters = { language: "en-US", code, token: tokenOf(share) };
  async function checkPages(routes: typeof PAGES) {
    for (const { path } of routes) {
      // A page between two, or the text of one could pass for that of the next.
      await navigate(page, "/no/such/page");
      await expect(page.getByRole("heading", { level: 1 })).toContainText("404");
      await navigate(
        page,
        path.replace(/:(\w+)/, (_, name) => parameters[name]),
      );
      await check(path);
    }
  }

  await test.step("signed out", async () => {
    await page.goto("/no/such/page");
    await expect(page.getByRole("heading", { level: 1 })).toContainText("404");
    await expectAccessible(page, "404");
    await checkPages(
      PAGES.filter(({ path, noAuth }) => noAuth && !["/setup", "/s/:token", "/user-center"].includes(path)),
    );
    await page.goto(share.url);
    await check("/s/:token");
  });

  await test.step("signed in", async () => {
    await context.addCookies([{ name: "token", value: user.token, url: server.url }]);
    await page.goto("/no/such/page");
    await checkPages(PAGES.filter(({ path }) => !checked.has(path) && !isDrawer(path)));
  });

  const rail = page.getByRole("navigation", { name: "Drawers" });
  const link = (path: string) => rail.locator(`a[href^="${path}?"]`);
  const docks = page.locator("[data-dock]");
  const drawer = docks.first();

  await test.step("Tab reaches the rail, the arrows and Enter each drawer, and Esc comes back", async () => {
    await navigate(page, `/folder?project=${project.id}&view=2d`);
    await expect(drawer).toContainText(SHOWS["/folder"]);
    await tabTo(link("/folder"));
    for (const path of DRAWER_PATHS) {
      await expectFocusShown(link(path));
      await press("Enter");
      await expect(link(path)).toHaveAttribute("aria-current", "page");
      await expectFocusShown(drawer);
      await settled(page);
      await check(path, docks.last());
      await press("Tab");
      await expect(drawer.locator(":focus-visible")).toHaveCount(1);
      await press("Escape");
      await expect(link(path)).toBeFocused();
      await press("ArrowDown");
    }
    expect([...checked].sort()).toEqual(Object.keys(SHOWS).sort());
  });

  await test.step("a list, a row's menu, its dialog and its inspector", async () => {
    const row = (name: string) => button(drawer, new RegExp(`^${name}`));
    await press("Home", "ArrowDown", "Enter");
    await tabTo(row("Stockpile flight"));
    await press("End");
    await expectFocusShown(row("Topographic survey"));
    await press("ArrowUp");
    await expectFocusShown(row("Control points"));

    const more = button(drawer, "Actions for Control points");
    await tabTo(more);
    await press("Enter");
    await expect(page.getByRole("menu")).toBeFocused();
    await press("Escape");
    await expectFocusShown(more);
    await press("Enter");
    await expect(page.getByRole("menu")).toBeFocused();
    await page.keyboard.type("ex");
    await expect(page.getByRole("menuitem", { name: "Export layer…" })).toHaveAttribute("data-highlighted");
    await press("Enter");
    await expect(button(page.getByRole("dialog"), "Export 4 points")).toBeEnabled();
    await expectAccessible(page, "the export dialog");
    await press("Escape");
    await expectFocusShown(more);

    await tabTo(row("Control points"), "Shift+Tab");
    await press("Enter");
    await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("Control points");
    await expectAccessible(page, "the inspector");
    await button(inspector(page), /^Close/).focus();
    await press("Escape");
    await expect(inspector(page)).toBeHidden();
    await expectFocusShown(row("Control points"));
  });

  await test.step("a row that opens in place of its list, and its tabs", async () => {
    await press("Digit8");
    await expectFocusShown(drawer);
    await tabTo(button(drawer, /^Access road/));
    await press("Enter");
    await expectFocusShown(drawer);
    const tab = (name: string) => drawer.getByRole("tab", { name });
    await tabTo(tab("Road"));
    await press("ArrowRight");
    await expect(tab("Stake")).toHaveAttribute("aria-selected", "true");
    await press("End");
    await expectFocusShown(tab("History"));
    await expect(drawer).toContainText("Version 1");
    await expectAccessible(page, "a road");
  });

  await test.step("resize and collapse", async () => {
    await tabTo(drawer.getByRole("separator", { name: "Resize the panel" }));
    await press("ArrowRight", "ArrowRight");
    await expect(drawer).toHaveCSS("width", "372px");
    const panel = page.getByRole("region", { name: "Access road" });
    await press("KeyD");
    await expect(panel).toBeHidden();
    await expect(page.locator(":focus-visible")).toHaveCount(1);
    await press("KeyD");
    await expect(drawer).toHaveCSS("width", "372px");
  });
});
