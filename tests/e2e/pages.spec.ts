import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { button, downloadOf, drawn } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";

test("the guard sends a visitor to sign on, and pages without a map load no map code", async ({
  page,
  server,
  context,
}) => {
  const admin = await new Client(server.url).createAdministrator(server.setupUrl);
  const [{ token }, project] = [admin, await admin.createProject("Riverside")];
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
    ["/uav/liftban", "Lifting a flight ban"],
  ]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(title);
  }
  expect(await mapScripts()).toBe(0);

  await context.addCookies([{ name: "token", value: token, url: server.url }]);
  await page.goto("/login");
  await expect(page).toHaveURL(/\/folder/);
  await expect(drawn(page)).toBeVisible();
  expect(await mapScripts()).toBeGreaterThan(0);

  await page.goto("/");
  await expect(page).toHaveURL(/\/folder/);
  const stored = (key: string) => page.evaluate((name) => JSON.parse(sessionStorage.getItem(name)), key);
  await expect.poll(() => stored("folders")).toEqual([{ id: project.id, name: "Riverside" }]);
  expect(await stored("breadcrumbs")).toEqual([{ label: "Projects", path: "/folder" }]);
  await page.getByRole("list").getByText("Riverside").click();
  await expect
    .poll(() => stored("currentBreadcrumb"))
    .toEqual({ label: "Riverside", path: `/map?project=${project.id}` });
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

const OPERATORS_TERMS = `# Terms of the harbour office

**注意：**请阅读。 [To the fees](#сборы-и-fees) or [a script](javascript:console.error('ran'))

<script>console.error('ran')</script><style>article { display: none }</style>
<img src="/none.png" alt="A seal" onerror="console.error('ran')"><iframe src="/"></iframe>
<form action="/"><input name="password"></form><p style="position: fixed" onclick="console.error('ran')">Plain</p>

| Boat | ${"Column | ".repeat(12)}
| ---- | ${"------ | ".repeat(12)}

${"A paragraph.\n\n".repeat(40)}
## Сборы и fees
`;

test.describe("with no security policy to hide a fault of the sanitiser", () => {
  test.use({ bypassCSP: true });

  test("terms and notices open on a phone in the address's language, and an operator's text is sanitised", async ({
    page,
    context,
  }) => {
    const folder = temporaryFolder();
    mkdirSync(`${folder}/pages/cloud-survey`, { recursive: true });
    writeFileSync(`${folder}/pages/cloud-survey/ship-service.en.md`, OPERATORS_TERMS);
    const server = await spawnServer({ data: `${folder}/data`, environment: { PAGES_DIR: `${folder}/pages` } });
    const { url } = server;
    const [title, note, article] = [
      page.getByRole("heading", { level: 1 }),
      page.getByRole("note"),
      page.locator("article"),
    ];
    try {
      await page.setViewportSize({ width: 390, height: 800 });
      await context.addCookies([{ name: "language", value: "ru-RU", url }]);
      for (const [path, heading, remark] of [
        ["/uav/privacy/zh_cn", "隐私政策", "模板"],
        ["/uav/service/en", "Terms of service", "template"],
        ["/ship/privacy/de", "Privacy policy", "shown in English"],
        ["/uav/liftban", "Снятие запрета на полёты", "шаблон"],
        ["/notice/updatesim?lang=zh", "SIM 卡更新通知", "模板"],
      ]) {
        await page.goto(url + path);
        await expect(title).toHaveText(heading);
        await expect(note).toContainText(remark);
      }
      await page.getByLabel("语言").selectOption("en-US");
      await expect(title).toHaveText("SIM card update");
      await page.getByRole("link", { name: "Request a SIM update" }).click();
      await expect(title).toHaveText("Request a SIM update");

      await page.goto(`${url}/ship/service/zh-CN`);
      await expect(note).toHaveText("本页暂无您所用语言的版本，以下为英文版。");
      await expect(article).toContainText("A seal");
      await expect(article.locator("strong")).toHaveText("注意：");
      await expect(
        article.locator("script, style, img, iframe, form, input, [style], [onclick], [href^=java]"),
      ).toHaveCount(0);
      await expect(page).toHaveTitle(/^Terms of the harbour office/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      await page.getByRole("link", { name: "To the fees" }).click();
      await expect(page.getByRole("heading", { name: "Сборы и fees" })).toBeInViewport();
      expect(await context.cookies()).toMatchObject([{ name: "language", value: "ru-RU" }]);

      await page.emulateMedia({ media: "print", colorScheme: "dark" });
      await expect(page.getByLabel("语言")).toBeHidden();
      await expect(title).toHaveCSS("color", "rgb(0, 0, 0)");
    } finally {
      await server.stop();
      rmSync(folder, { recursive: true });
    }
  });
});

test("a visitor asks for a SIM update, and an administrator finds, exports, completes and deletes it", async ({
  page,
  server,
  context,
}) => {
  const { token } = await new Client(server.url).createAdministrator(server.setupUrl);
  const [main, iccid, rows] = [
    page.getByRole("main"),
    page.getByLabel("ICCID"),
    page.getByRole("main").getByRole("listitem"),
  ];
  const toRequests = page.getByRole("link", { name: "SIM update requests" });
  await page.goto("/submitsensorinfo");
  await page.getByLabel("Device serial number").fill("0034567");
  await iccid.fill("8986 0012 3456");
  await button(page, "Send the request").click();
  await expect(iccid).toBeFocused();
  await expect(main).toContainText("Characters typed: 12");
  await iccid.fill("8986 0012 3456 7890 1234");
  await page.getByLabel("Phone or e-mail").fill("138 0013 8000");
  await button(page, "Send the request").click();
  await expect(main).toContainText("Your request has been received");

  await button(page, "Add another device").click();
  await page.getByLabel("Device serial number").fill("boat-2");
  await iccid.fill("8900 0000 0000 0000 001");
  await iccid.press("Enter");
  await expect(main).toContainText("check digit does not fit");
  await button(page, "It is right, send it").click();
  await expect(main).toContainText("BOAT-2");
  await expect(toRequests).toHaveCount(0);

  await context.addCookies([{ name: "token", value: token, url: server.url }]);
  await page.reload();
  await toRequests.click();
  await expect(rows).toHaveText([/BOAT-2.*Check digit/, /0034567.*138 0013 8000/]);
  await page.getByRole("searchbox").fill("7890 12");
  const file = await downloadOf(page, button(page, "Export CSV (1)"));
  expect(String(file.bytes)).toContain('"=""0034567""","=""89860012345678901234"""');
  await button(rows, "Mark done").click();
  await expect(main).toContainText("Nothing found");
  await button(page, "Undo").click();
  await button(rows, "Actions for 0034567").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("searchbox").fill("");
  await button(page, "All").click();
  await expect(rows).toHaveText([/BOAT-2/]);
});
