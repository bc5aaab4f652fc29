import { button, drawn } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { Client } from "#tests/server/support/client.ts";

test("the guard sends a visitor to sign on, and pages without a map load no map code", async ({
  page,
  server,
  context,
}) => {
  const { token } = await new Client(server.url).createAdministrator(server.setupUrl);
  const scripts = new Set<string>();
  page.on("request", (request) => /\.m?js$/.test(request.url()) && scripts.add(request.url()));
  async function mapScripts() {
    const texts = await Promise.all([...scripts].map(async (url) => (await fetch(url)).text()));
    return texts.filter((text) => /maplibregl-canvas|deck\.gl/.test(text)).length;
  }

  await page.goto("/datalist?project=7");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  const query = Object.fromEntries(new URL(page.url()).searchParams);
  expect(query).toEqual({
    client_id: expect.any(String),
    client_code: "cloud-survey",
    redirect: `${server.url}/datalist?project=7`,
    chc_token: "",
    language: "en-US",
  });

  for (const [path, title] of [
    ["/no/such/page", "404"],
    ["/403?redirect=/map", "403"],
    ["/dev/machines", "404"],
    ["/uav/liftban", "Not in this version"],
  ]) {
    await page.goto(path);
    await expect(page.getByRole("heading")).toContainText(title);
  }
  expect(await mapScripts()).toBe(0);

  await context.addCookies([{ name: "token", value: token, url: server.url }]);
  await page.goto("/login");
  await expect(page).toHaveURL(/\/folder/);
  await expect(drawn(page)).toBeVisible();
  expect(await mapScripts()).toBeGreaterThan(0);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the first screen and its form messages are in Chinese, and the language can change", async ({
    page,
    server,
  }) => {
    await page.goto(server.setupUrl);
    await page.getByLabel("密码", { exact: true }).fill("short");
    await button(page, "创建管理员").click();
    await expect(page.getByRole("main")).toContainText("请输入姓名");
    await expect(page.getByRole("main")).toContainText(/密码.*8/);

    await page.getByLabel("语言").selectOption("ru-RU");
    await expect(page.getByLabel("Пароль", { exact: true })).toHaveValue("short");
    await page.reload();
    await expect(page.getByRole("heading")).toHaveText("Настройка сервера");
  });
});

test("an expired token leads to sign-on, and a refusal to the 403 page", async ({ page, user }) => {
  const project = await user.createProject("Riverside");
  await page.route("**/v1/survey/layers?*", (route) =>
    route.fulfill({ status: 403, json: { code: "C00001003", msg: "", data: null } }),
  );
  await page.goto(`/map?project=${project.id}`);
  await expect(page.getByRole("heading")).toContainText("403");
  await expect(page.getByRole("link", { name: "Try that page again" })).toHaveAttribute(
    "href",
    new RegExp(`^/map\\?project=${project.id}`),
  );

  await user.call("signOut");
  await page.goto("/folder");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});
