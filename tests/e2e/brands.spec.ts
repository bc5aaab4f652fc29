import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { brandsFile } from "#tests/server/support/brands.ts";
import { ADMINISTRATOR, Client } from "#tests/server/support/client.ts";
import { startProvider } from "#tests/server/support/provider.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { button, drop } from "./support/actions.ts";
import { faultsOf } from "./support/fixtures.ts";
import { startRegionProxy } from "./support/region-proxy.ts";

/** Two installations of one brand behind one proxy, and the brand's provider. */
async function startSite(folder: string) {
  const [provider, proxy] = [await startProvider(), await startRegionProxy()];
  provider.people.crew = { name: "Crew Lead", email: "crew@example.test", email_verified: true };
  provider.serve(proxy.url);
  const brand = {
    code: "north",
    hosts: ["127.0.0.1"],
    name: "North Survey",
    logo: "logo.svg",
    colour: "#0b5d3b",
    supportPhone: "+44 20 7946 0000 (9-17)",
    texts: { "en-US": { "account.tagline": "Due north.", "errors.CP00301001": "Not that one." } },
    provider: { ...provider.settings, automatic: true, createAccounts: true },
  };
  const settings = brandsFile(folder, {
    brands: [brand],
    regions: [{ name: "Europe" }, { prefix: "/cn", name: "China" }],
  });
  writeFileSync(join(folder, "texts.json"), '{"en-US":{"account.membership":"Plans in China"}}');
  const regional = { ...settings, REGION_PREFIX: "/cn", LANGUAGE_TEXTS_FILE: join(folder, "texts.json") };
  const [europe, china] = await Promise.all([
    spawnServer({ data: join(folder, "europe"), environment: settings }),
    spawnServer({ data: join(folder, "china"), environment: regional }),
  ]);
  Object.assign(proxy.installations, { "": europe.url, "/cn": china.url });
  for (const { url, setupUrl } of [europe, china]) await new Client(url).createAdministrator(setupUrl);
  return { provider, proxy, europe, china };
}

const test = base.extend<{ site: Awaited<ReturnType<typeof startSite>> }>({
  async site({ context }, provide) {
    const [folder, faults] = [temporaryFolder(), faultsOf(context)];
    const site = await startSite(folder);
    await provide(site);
    for (const each of [site.provider, site.proxy]) each.close();
    await Promise.all([site.europe.stop(), site.china.stop()]);
    rmSync(folder, { recursive: true });
    expect(faults).toEqual([]);
  },
});

test("a user signs on through the brand's provider, and changes region without losing an upload", async ({
  page,
  site,
}) => {
  const choose = async (name: string) => {
    await button(page, "Account").click();
    await page.getByRole("menuitemradio", { name }).or(page.getByRole("menuitem", { name })).click();
  };
  const signedInAt = async (origin: string, key: string) => {
    await expect(button(page, "Account")).toBeVisible();
    return Object.assign(new Client(origin), { token: await page.evaluate((name) => localStorage.getItem(name), key) });
  };

  await test.step("a denial is named, and the brand's own page leads on", async () => {
    await page.goto(`${site.proxy.url}/file`);
    await button(page, "Deny").click();
    await expect(page.getByRole("alert")).toContainText("cancelled at Field ID");
    await page.getByLabel("Language").selectOption("zh-CN");
    await expect(page.getByRole("alert")).toContainText("已在 Field ID 取消");
    await page.getByLabel("语言").selectOption("en-US");
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("has been used already");
    await page.getByRole("link", { name: "Back to sign-in" }).click();

    await expect(page).toHaveTitle("Sign in · North Survey");
    await expect(page.getByRole("main")).toContainText("Due north.");
    await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /^\/brand-logos\/north/);
    await expect(page.getByRole("link", { name: "+44 20" })).toHaveAttribute("href", "tel:+442079460000");
    await expect(button(page, "Continue with Field ID")).toHaveCSS("background-color", "rgb(11, 93, 59)");
    await button(page, "Continue with Field ID").click();
    await page.getByLabel("Who").fill("crew");
    await button(page, "Allow").click();
    await expect(page.getByRole("banner").getByRole("img", { name: "North Survey" })).toBeVisible();
    await expect(page).toHaveTitle(/ · North Survey$/);
    expect(new URL(page.url())).toMatchObject({ pathname: "/file", search: "" });
  });

  const inEurope = await signedInAt(site.europe.url, "token");
  inEurope.spaceId = (await inEurope.call("listSpaces")).items[0].id;
  const project = await inEurope.createProject("Harbour");
  const strayed: string[] = [];

  await test.step("an upload waits while its user is in another region", async () => {
    page.on("request", (request) => /\/cn\/.*upload/.test(request.url()) && strayed.push(request.url()));
    await page.route("**/v1/file/uploads/*", (route) => route.abort());
    await page.goto(`${site.proxy.url}/file?project=${project.id}`);
    await expect(page.getByRole("banner")).toContainText("Harbour");
    await Promise.all([page.waitForRequest("**/v1/file/uploads/*"), drop(page, "notes.pdf", "Tide at noon")]);
    await choose("China");
    await expect(page.getByRole("dialog", { name: "Switch to China" })).toContainText("Unfinished uploads: 1");
    await Promise.all([page.waitForRequest("**/cn/**/sso/actions/exchange"), button(page, "Switch").click()]);

    // Another installation, where the provider, which remembers the user, signs them on unasked.
    const inChina = await signedInAt(site.china.url, "token/cn");
    expect((await inChina.call("getCustomer")).email).toBe("crew@example.test");
    expect(await page.evaluate(() => localStorage.getItem("regionPrefix"))).toBe("/cn");
    await page.unroute("**/v1/file/uploads/*");
    await expect(page.getByText("Harbour")).toHaveCount(0);
    await button(page, "Account").click();
    await expect(page.getByRole("menuitem", { name: "Plans in China" })).toBeVisible();
  });

  await test.step("a region that is down strands nobody", async () => {
    await site.china.stop();
    const visitor = await page.context().newPage();
    await visitor.goto(`${site.proxy.url}/uav/privacy/en`);
    await visitor.getByLabel("Region").selectOption("Europe");
    await expect(visitor.getByRole("heading", { name: "What is stored" })).toBeVisible();
    await visitor.close();

    await page.reload();
    await expect(button(page, "Try again")).toBeVisible();
    await page.getByLabel("Region").selectOption("Europe");
    await expect(button(page, "Account")).toBeVisible();
    const files = async () =>
      (await inEurope.call("listFiles", { query: { spaceId: inEurope.spaceId, folderId: project.id } })).items;
    await expect.poll(files).toMatchObject([{ name: "notes.pdf", size: 12 }]);
    expect(strayed).toEqual([]);

    await choose("China");
    await expect(page.getByRole("dialog")).toContainText("China does not answer. You are still in Europe.");
    await button(page, "Stay here").click();
  });

  await test.step("signing out stays out, and a password works while the provider is down", async () => {
    await choose("User centre");
    await page.getByRole("link", { name: "Password and sessions" }).click();
    await expect(page.getByRole("region", { name: "Password", exact: true })).toContainText("has no password");
    await expect(page.getByRole("region", { name: "Single sign-on" })).toContainText("crew@example.test");
    await button(page, "Sign out").click();
    await button(page, "Continue with Field ID").click();
    await expect(page.getByLabel("Who")).toBeVisible();

    site.provider.isDown = true;
    await page.goto(`${site.proxy.url}/sign-in`);
    await button(page, "Continue with Field ID").click();
    await expect(page.getByRole("alert")).toContainText("Field ID does not answer");
    await page.getByLabel("E-mail").fill(ADMINISTRATOR.email);
    for (const password of ["a guess", ADMINISTRATOR.password]) {
      await page.getByLabel("Password").fill(password);
      await button(page, "Sign in").click();
      await expect(password === "a guess" ? page.getByText("Not that one.") : button(page, "Account")).toBeVisible();
    }
  });
});
