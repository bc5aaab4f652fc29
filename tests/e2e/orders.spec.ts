import { rmSync } from "node:fs";
import { fakeStripe, sessionEvent } from "#tests/server/support/fake-stripe.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { button, drop } from "./support/actions.ts";
import { test as base, expect } from "./support/fixtures.ts";

const test = base.extend<{ stripe: Awaited<ReturnType<typeof fakeStripe>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async stripe({}, provide) {
    const stripe = await fakeStripe();
    await provide(stripe);
    stripe.close();
  },
  async server({ stripe }, provide) {
    const data = temporaryFolder();
    // Stripe needs the server's own address, which a first start finds.
    const first = await spawnServer({ data });
    await first.stop();
    const environment = { ...stripe.environment, PUBLIC_URL: first.url };
    const server = await spawnServer({ data, port: Number(new URL(first.url).port), environment });
    await provide({ ...server, start: () => Promise.reject(new Error("This server is not restarted.")) });
    await server.stop();
    rmSync(data, { recursive: true });
  },
});

test("an order is paid and the quota rises", async ({ page, user, server, stripe }) => {
  const dialog = page.getByRole("dialog");
  const upload = page.getByRole("listitem", { name: "scan.bin" });

  await test.step("a fresh server sells nothing, and its administrator adds a plan", async () => {
    await page.goto("/vip");
    await expect(page.getByRole("region", { name: "No plan" })).toContainText("0.00 B usedNo limit");
    await button(page, "Set up plans").click();
    await button(page, "Add plan").click();
    await dialog.getByLabel("Name").fill("Team <b>");
    await dialog.getByLabel("Price, USD").fill("19.999");
    await button(dialog, "Save").click();
    await expect(dialog).toContainText("Enter a price above zero, such as 120.00");
    await dialog.getByLabel("Price, USD").fill("19.99");
    await button(dialog, "Save").click();
    await expect(page.getByText("Space is unlimited without a plan")).toBeVisible();
    await page.getByLabel("Free space, GB").fill("0");
    await page.getByLabel("Bank transfer instructions").fill("IBAN XX00 1234");
    await page.getByLabel("Seller").fill("Survey Ltd");
    await button(page, "Save").click();
    await expect(page.getByText("Space is unlimited without a plan")).toBeHidden();
  });

  await test.step("a refused upload leads to the plans", async () => {
    await page.goto(`/folder?project=${(await user.createProject("Site")).id}`);
    await drop(page, "scan.bin", "0123456789");
    await button(upload, "Get more space").click();
    await expect(page.getByText("This space is full")).toBeVisible();
  });

  await test.step("a transfer counts once it is confirmed, and the upload then goes through", async () => {
    await button(page, "Choose").click();
    await button(dialog, "Place order").click();
    await button(dialog, "Pay by bank transfer").click();
    await expect(dialog).toContainText(/IBAN XX00 1234AmountUSD\s19\.99Payment reference\d{6}-\d{8}/);
    await button(dialog, "Confirm transfer").click();
    await expect(dialog).toContainText("Confirm only if");
    await button(dialog, "Confirm transfer").click();
    await expect(button(dialog, "Print receipt")).toBeVisible();
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("body")).toHaveText(
      /^\s*Receipt\s+Order \d{6}-\d{8} · Paid.*Survey Ltd.*Team <b>.*Total\s+USD\s19\.99\s*$/s,
      { useInnerText: true },
    );
    await page.emulateMedia({ media: "screen" });
    await button(dialog, "Done").click();
    await expect(page.getByRole("region", { name: "Team <b>" })).toContainText("0.00 B of 100.00 GB used");
    await page.getByRole("link").first().click();
    await button(upload, "Try again").click();
    await expect.poll(async () => (await user.call("listSpaces")).items[0].usedBytes).toBe(10);
  });

  await test.step("a renewal through Stripe is paid by its webhook, not by coming back", async () => {
    await page.goto("/vip");
    await button(page, "Renew").click();
    await expect(dialog).toContainText("It follows the time that is already paid for");
    await button(dialog, "Place order").click();
    await button(dialog, /^Pay by card/).click();
    await page.getByRole("link", { name: "Pay", exact: true }).click();
    await expect(dialog).toContainText(/Awaiting payment.*Waiting for Stripe to confirm/);
    expect(await stripe.deliver(server.url, sessionEvent("completed", stripe.sessions[0]))).toBe(200);
    await expect(dialog).toContainText("Payment received");
    await button(dialog, "Done").click();
    await expect(page.getByText("Paid terms")).toBeVisible();
    await page.goto("/orders");
    await expect(page.getByRole("list", { name: "Orders" }).getByRole("listitem")).toHaveText([/Paid$/, /Paid$/]);
  });

  await test.step("a copy into a full group leads to that group's plans", async () => {
    const group = await user.call("createGroup", { body: { name: "Office" } });
    const project = await user.createProject("Yard");
    await user.upload(project.id, "notes.pdf", "Tide at noon");
    await page.goto(`/file?project=${project.id}`);
    await button(page, "Actions for notes.pdf").click();
    await page.getByRole("menuitem", { name: /^Copy/ }).click();
    await dialog.getByLabel("Space").selectOption("Office");
    await dialog.getByText("Incoming data").click();
    await button(dialog, "Copy here").click();
    await expect(dialog).toContainText("There is not enough space");
    await button(page, "Get more space").click();
    await expect(page.getByLabel("Space", { exact: true })).toHaveValue(group.id);
    await expect(page.getByText("This space is full")).toBeVisible();
  });
});
