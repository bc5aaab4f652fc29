import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import { Client } from "#tests/server/support/client.ts";
import { button, downloadOf, drawn, drop } from "./support/actions.ts";
import { expect, faultsOf, test } from "./support/fixtures.ts";
import { dotsOnScreen } from "./support/pixels.ts";

test.use({ deviceScaleFactor: 1 });

const COLLEAGUE = { name: "Мария 李", email: "maria@example.test", password: "another horse 2" };
const switcher = (page) => button(page, /^Workspace:/);

test("two members work in one group", async ({ page: owner, user, browser, server }) => {
  await user.call("setSignInOptions", { body: { signUp: true } });
  await new Client(server.url).call("signUp", { body: { ...COLLEAGUE, redirect: "/" } });
  const second = await browser.newContext();
  const faults = faultsOf(second);
  const member = await second.newPage();
  const manage = async (role: "menuitem" | "menuitemradio", name: RegExp) => {
    await button(owner, `Actions for ${COLLEAGUE.name}`).click();
    await owner.getByRole(role, { name }).click();
  };

  const link = await test.step("the owner creates it and invites an admin", async () => {
    await owner.goto("/folder");
    await switcher(owner).click();
    await owner.getByRole("menuitem", { name: "New group" }).click();
    await owner.getByLabel("Group name").fill("North office");
    await button(owner, "Create group").click();
    await expect(button(owner, /^Leave group Hand over ownership/)).toBeDisabled();
    await button(owner, "Invite").click();
    await owner.getByLabel("Role", { exact: true }).selectOption("Admin");
    await button(owner, "Create invitation").click();
    const address = await owner.getByLabel("Link", { exact: true }).inputValue();
    await button(owner, "Close").click();
    return address;
  });

  await test.step("a colleague follows the link, signs in and joins", async () => {
    await member.goto(link);
    await member.getByLabel(/^E-?mail/).fill(COLLEAGUE.email);
    await member.getByLabel("Password", { exact: true }).fill(COLLEAGUE.password);
    await button(member, "Sign in").click();
    await expect(member.getByRole("main")).toContainText(/invited to “North office”.*Your roleAdmin/);
    await button(member, "Join group").click();
    await expect(switcher(member)).toHaveText("North office");
    await expect(owner.getByRole("list", { name: "Members" })).toContainText(COLLEAGUE.name);
    const { name, bytes } = await downloadOf(owner, button(owner, "Export the member list"));
    expect(name).toBe("North office members.csv");
    expect(String(bytes)).toMatch(/^\ufeff"Name",.*"Мария 李","maria@example.test","Admin"/s);
  });

  await test.step("a file that one drops appears on the other's map", async () => {
    [user.spaceId] = await user.call("listGroupIds");
    const project = await user.createProject("Riverside", 4547);
    await button(member, /^Riverside/).click();
    await owner.goto(`/map?project=${project.id}`);
    await expect(owner.getByText("Drop a point file on the map")).toBeVisible();
    await drop(member, "pnezd.csv");
    await expect(drawn(owner)).toHaveAttribute("data-drawn-points", "16");
    await expect.poll(async () => (await dotsOnScreen(owner, LAYER_COLOURS[0])).length).toBeGreaterThan(12);
  });

  await test.step("made a viewer, they see their commands disabled, and why", async () => {
    for (const page of [owner, member]) {
      await switcher(page).click();
      await page.getByRole("menuitem", { name: "Members and settings" }).click();
    }
    await expect(member.getByRole("list", { name: "Invitations" })).toBeVisible();
    await manage("menuitemradio", /^Viewer/);
    await expect(button(member, /^Rename group Only the group's admins/)).toBeDisabled();
    await expect(member.getByRole("list", { name: "Invitations" })).toBeHidden();
    await member.keyboard.press("Control+K");
    await member.keyboard.type("New project");
    await expect(member.getByRole("option", { name: /New project.*Viewers cannot change anything/ })).toBeDisabled();
    await member.keyboard.press("Escape");
    await expect(drawn(member)).toHaveAttribute("data-drawn-points", "16");
  });

  await test.step("removed, they are taken out of the project and cannot return by the link", async () => {
    await manage("menuitem", /^Remove/);
    await button(owner, "Remove").click();
    await expect(member.getByText("You no longer have access to “North office”")).toBeVisible();
    await expect(switcher(member)).toHaveText("Personal");
    expect(member.url()).not.toContain("project=");
    await member.goBack();
    await expect(member.getByText("pnezd")).toBeHidden();
    await expect(member.getByText("Riverside")).toBeHidden();
    await member.goto(link);
    await expect(member.getByRole("alert")).toContainText("before you were removed");
  });

  await second.close();
  expect(faults).toEqual([]);
});

test("a mistyped code is answered in place, and a deleted group comes back", async ({ page, user }) => {
  user.spaceId = (await user.call("createGroup", { body: { name: "South office" } })).id;
  await user.createProject("Quarry");
  const { code } = await user.call("createInvitation", { body: { groupId: user.spaceId, role: "viewer" } });
  await page.goto("/group");
  await button(page, "Join with a code").click();
  await page.getByLabel("Invitation code").fill(code.slice(1));
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toContainText("No invitation has this code");
  await page.getByLabel("Invitation code").fill(code.toLowerCase());
  await button(page, "Continue").click();
  await button(page, "Open group").click();

  await switcher(page).click();
  await page.getByRole("menuitem", { name: "Members and settings" }).click();
  await button(page, "Delete group").click();
  await button(page, "Delete").click();
  await button(page, "Restore").click();
  await expect(button(page, "South office Owner · 1 member")).toBeVisible();
  await expect(page.getByText("You no longer have access")).toBeHidden();
  await switcher(page).click();
  await page.getByRole("menuitemradio", { name: /South office/ }).click();
  await expect(button(page, /^Quarry/)).toBeVisible();
});
