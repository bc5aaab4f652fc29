import { button } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { Client } from "#tests/server/support/client.ts";

test("a newcomer signs up on a phone, and an administrator looks after the account", async ({ page, server }) => {
  const admin = await new Client(server.url).createAdministrator(server.setupUrl);
  await admin.call("setSignInOptions", { body: { signUp: true } });
  const anna = { name: "Anna", email: "anna@example.test", password: "first horse 1" };
  const fill = async (fields: Record<string, string>) => {
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
  };
  async function open(section: string) {
    await page.getByRole("link", { name: section }).click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  }
  const scripts = new Set<string>();
  page.on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
  await page.setViewportSize({ width: 375, height: 700 });

  await test.step("sign-up returns to the page that asked", async () => {
    await page.goto("/user-center?section=tokens");
    await button(page, "Sign in").click();
    await page.getByRole("link", { name: "Create an account" }).click();
    await fill({
      "Your name": anna.name,
      "E-mail": anna.email,
      Password: anna.password,
      "Password again": anna.password,
    });
    await button(page, "Create an account").click();
    await expect(page.getByText("No tokens yet")).toBeVisible();
    await expect(page.getByRole("link", { name: "Accounts" })).toHaveCount(0);
  });

  await test.step("a token works until it is revoked", async () => {
    await button(page, "New token").click();
    await fill({ Name: "Nightly backup" });
    await button(page, "Create").click();
    const token = await page.getByRole("textbox", { name: "Your new token" }).inputValue();
    const script = Object.assign(new Client(server.url), { token });
    expect((await script.call("getCustomer")).email).toBe(anna.email);
    await button(page, "Done").click();
    await button(page, "Revoke").click();
    await expect(page.getByText("No tokens yet")).toBeVisible();
    expect((await script.attempt("getCustomer")).status).toBe(401);
  });

  await test.step("space is shown by project and version, and a new password ends other sessions", async () => {
    const laptop = await new Client(server.url).signIn(anna);
    const project = await laptop.createProject("Quay");
    for (const size of [1024, 3072]) await laptop.upload(project.id, "plan.pdf", "x".repeat(size));
    await open("Space in use");
    await expect(page.getByRole("listitem")).toContainText([/Quay3\.00 KB/, /Earlier versions1\.00 KB/]);

    await open("Password and sessions");
    await expect(page.getByRole("listitem")).toHaveCount(2);
    await fill({ "Current password": anna.password, "New password": "second horse", "Password again": "second horse" });
    await button(page, "Change password").click();
    await expect(page.getByRole("listitem")).toHaveText([/This device/]);

    await open("Profile");
    await fill({ "Your name": "Anna Orlova" });
    await button(page, "Save").click();
    await expect(page.getByText("Saved")).toBeVisible();
    const texts = await Promise.all([...scripts].map(async (url) => (await fetch(url)).text()));
    expect(texts.some((text) => /maplibregl-canvas|deck\.gl/.test(text))).toBe(false);
  });

  await test.step("the administrator sets a quota and issues a link, which signs her in", async () => {
    await page.evaluate((token) => localStorage.setItem("token", token), admin.token);
    await page.goto("/user-center?section=accounts");
    const choose = async (name: string) => {
      await button(page, "Actions for Anna Orlova").click();
      await page.getByRole("menuitem", { name }).click();
    };
    await choose("Set quota");
    await fill({ "Quota, GB": "1,5" });
    await button(page, "Save").click();
    await expect(page.getByText("4.00 KB of 1.50 GB used")).toBeVisible();

    await choose("Password link");
    await page.goto(await page.getByRole("textbox", { name: "Password link" }).inputValue());
    await fill({ "New password": "third horse", "Password again": "third horse" });
    await button(page, "Save and sign in").click();
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "User centre" }).click();
    await expect(page.getByLabel("E-mail")).toHaveValue(anna.email);
    await expect(page.getByRole("banner").getByRole("link")).toHaveAttribute("href", /^\/folder/);
  });
});
