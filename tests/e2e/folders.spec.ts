import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { answersFor, button, downloadOf, drop, fieldFile } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";

const row = (page, name: string) =>
  page.getByRole("region", { name: "Files" }).getByRole("listitem", { name, exact: true });

async function act(page, name: string, action: string) {
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("a folder goes up whole, is rearranged, previewed and zipped, and comes back from the trash", async ({
  page,
  user,
}, info) => {
  const contents = {
    "Объект/外业/点.txt": Buffer.from("первая версия"),
    "Объект/plan.png": PNG.sync.write(new PNG({ width: 40, height: 30 })),
    "Объект/page.html": Buffer.from("<script>document.title = 'ran'</script>"),
  };
  for (const [path, bytes] of Object.entries(contents)) {
    mkdirSync(dirname(info.outputPath(path)), { recursive: true });
    writeFileSync(info.outputPath(path), bytes);
  }
  await page.goto("/file");
  await button(page, /^Incoming data/).click();
  await expect(page.getByText("that have no project yet")).toBeVisible();
  await button(page, "Actions for this folder").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: "Upload a folder" }).click(),
  ]);
  await chooser.setFiles(join(info.outputDir, "Объект"));
  await button(row(page, "Объект"), /^Объект/).click();

  await test.step("previews", async () => {
    await button(row(page, "plan.png"), /^plan/).click();
    await expect(page.getByRole("img", { name: "plan.png" })).toHaveJSProperty("naturalWidth", 40);
    await button(page, "Close").click();
    await button(row(page, "page.html"), /^page/).click();
    await expect(page.getByRole("dialog")).toContainText("<script>");
    await button(page, "Close").click();
  });

  await test.step("rename, and drag to move", async () => {
    await act(page, "page.html", "Rename or remark");
    await page.getByRole("dialog").getByLabel("Name").fill("PLAN.png");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toContainText("“PLAN.png”");
    await page.getByRole("dialog").getByLabel("Name").fill("index.html");
    await page.getByLabel("Remark", { exact: true }).fill("from the client");
    await button(page, "Save").click();
    await expect(row(page, "index.html")).toContainText("from the client");
    await row(page, "plan.png").dragTo(row(page, "外业"));
    await expect(row(page, "plan.png")).toBeHidden();
  });

  await test.step("a new version, and the old one restored", async () => {
    await button(row(page, "外业"), /^外业/).click();
    await expect(row(page, "点.txt")).toBeVisible();
    await drop(page, "点.txt", "вторая");
    await button(row(page, "点.txt"), /v2/).click();
    await expect(page.getByRole("dialog")).toContainText("вторая");
    await button(page, "Restore version 1").click();
    await expect(page.getByRole("dialog")).toContainText("первая версия");
    await button(page, "Close").click();
  });

  await test.step("zip, delete and restore", async () => {
    await page.getByRole("group", { name: "Path" }).getByRole("link", { name: "Объект" }).click();
    await expect(row(page, "index.html")).toBeVisible();
    await page.locator("label", { has: page.getByLabel("Select all") }).click();
    const zip = unzipSync((await downloadOf(page, button(page, "Download as a zip"))).bytes);
    expect(
      Object.keys(zip)
        .filter((name) => !name.endsWith("/"))
        .sort(),
    ).toEqual(["index.html", "外业/plan.png", "外业/点.txt"]);
    expect(Buffer.from(zip["外业/点.txt"])).toEqual(contents["Объект/外业/点.txt"]);

    await button(page, "Delete").click();
    await expect(page.getByText("Nothing here yet")).toBeVisible();
    await button(page, "Actions for this folder").click();
    await page.getByRole("menuitem", { name: "Trash" }).click();
    await button(page, "Restore 外业").click();
    await expect(button(page, "Restore 外业")).toBeHidden();
    expect(
      (await user.call("listFiles", { query: { spaceId: user.spaceId } })).items.map(({ name }) => name).sort(),
    ).toEqual(["plan.png", "点.txt"]);
  });
});

test("a drawn box finds the files there, and a saved system serves another project", async ({ page, user }) => {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "near.csv", fieldFile("pnezd.csv"));
  await user.importFile(project.id, "far.csv", String(fieldFile("pnezd.csv")).replaceAll(",3375", ",3379"));
  const view = { zoom: 15, longitude: 114.295, latitude: 30.501 };
  await page.goto(`/file?project=${project.id}${fragmentOf(view)}`);
  await expect(row(page, "far.csv")).toBeVisible();
  await expect(page.getByRole("img", { name: /Scale bar/ })).toBeVisible();

  await button(page, "Find files with a box on the map").click();
  const { x, y } = await expectedPixel(page, view, answersFor("pnezd.csv").points[1]);
  await page.mouse.move(x - 20, y - 20);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.up();
  await expect(row(page, "far.csv")).toBeHidden();
  await expect(row(page, "near.csv")).toBeVisible();

  await page.getByRole("link", { name: "Layers" }).click();
  await act(page, "Riverside", "Project activity");
  await expect(page.getByRole("dialog")).toContainText("Uploaded “far.csv”");
  await expect(page.getByRole("dialog")).toContainText("Imported the layer “far” · Version 1");
  await button(page, "Close").click();
  await act(page, "Riverside", "Project settings");
  await button(page, "Choose a coordinate system").click();
  await page.getByRole("tab", { name: "Saved" }).click();
  await button(page, /^Save “CGCS2000/).click();
  await expect(button(page.getByRole("tabpanel"), /^CGCS2000/)).toBeVisible();

  const other = await user.createProject("Another");
  await page.goto("/file");
  await button(page, /^Coordinate systems/).click();
  await button(page, /^Actions for CGCS2000/).click();
  await page.getByRole("menuitem", { name: "Apply to a project" }).click();
  await expect(button(page, "Use this system")).toBeDisabled();
  const target = page.getByRole("dialog").getByRole("combobox");
  await target.selectOption("Riverside");
  await expect(page.getByText("This project already uses it.")).toBeVisible();
  await target.selectOption("Another");
  await button(page, "Use this system").click();
  await expect.poll(async () => (await user.call("getProject", { params: other })).system).toEqual(project.system);
});
