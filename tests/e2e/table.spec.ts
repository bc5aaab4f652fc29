import { button, exported, fieldFile, pointRows } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const cells = (page, row: number) => pointRows(page).nth(row).getByRole("gridcell");
const paste = (page, text: string) =>
  page.evaluate((block) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", block);
    document.activeElement!.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

async function typeAcross({ keyboard }, ...texts: string[]) {
  for (const text of texts) {
    await keyboard.type(text);
    await keyboard.press("Tab");
  }
}

async function choose(page, menu: string, item: string | RegExp) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("points are edited like a spreadsheet, and exported with the digits typed", async ({ page, user, context }) => {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "pnezd.csv", fieldFile("pnezd.csv"));
  await page.goto(`/datalist?project=${project.id}`);
  const { keyboard } = page;

  // Letters that are shortcuts elsewhere are text here.
  await cells(page, 0).nth(0).click();
  await typeAcross(page, "Peg", "", "", "21,6");
  const ime = await context.newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "daolu", selectionStart: 5, selectionEnd: 5 });
  await ime.send("Input.insertText", { text: "道路" });
  await keyboard.press("Enter");
  await expect(cells(page, 0)).toHaveText(["Peg", "3375600.250", "528400.125", "21.600", "道路"]);

  await cells(page, 1).nth(3).click();
  await keyboard.type("2l.7\n");
  await expect(page.getByRole("grid").getByRole("alert")).toHaveText("“2l.7” is not a number.");
  await keyboard.press("Escape");
  await keyboard.press("Delete");
  await keyboard.press("ArrowLeft");
  await keyboard.type("3375607.7\n");
  await expect(page.getByRole("dialog")).toContainText("P2 would lie 2847 km from the project's data");
  await button(page, "Swap north and east").click();
  await expect(cells(page, 1)).toContainText(["3375607.700", "528411.378"]);
  await keyboard.press("Control+z");
  await keyboard.press("ArrowUp");
  await keyboard.type("528811.378\n");
  await expect(page.getByText(/^P2 is now 400 m away/)).toBeVisible();
  await button(page.getByRole("region", { name: /notifications/i }), "Undo").click();
  await expect(cells(page, 1).nth(2)).toHaveText("528411.378");

  await cells(page, 2).nth(3).click();
  await paste(page, "30,25\tELM\r\n31,125\tELM\r\n");
  await choose(page, "Actions for Code", "Filter by value");
  await button(page, "None").click();
  await page.getByRole("checkbox", { name: "ELM 2" }).check();
  await expect(pointRows(page)).toHaveCount(2);
  await choose(page, "Actions for Height, m", "Add to heights");
  await expect(button(page, "Apply to 1 row")).toBeVisible();
  await page.getByRole("dialog").getByLabel("Rows").selectOption("shown");
  await page.getByLabel("Amount").fill("-0.1");
  await button(page, "Apply to 2 rows").click();
  await button(page, "Remove the filter Code = ELM").click();

  await button(page.getByRole("region", { name: "Point table" }), "Export").click();
  expect((await exported(page)).lines.slice(1, 5).map((line) => line.split(",").slice(0, 4).join())).toEqual([
    "Peg,3375600.250,528400.125,21.6",
    "P2,3375607.798,528411.378,",
    expect.stringMatching(/^P3,.*,30\.15$/),
    expect.stringMatching(/^P4,.*,31\.025$/),
  ]);
});

test("a layer with typed columns takes pasted points and a photo, and becomes a template", async ({ page, user }) => {
  const project = await user.createProject("Poles", 4547);
  await page.goto(`/datalist-gis?project=${project.id}`);
  await button(page, "New layer").click();
  await page.getByLabel("Layer name").fill("Poles");
  for (const [name, type] of [
    ["State", "Choice"],
    ["Seen", "Date"],
    ["Picture", "Photo"],
  ]) {
    await button(page, "Add a column").click();
    await page.keyboard.type(name);
    await page.getByLabel("Type").last().selectOption(type);
  }
  await page.getByLabel("Choices").fill("Sound\nRotten");
  await button(page, "Create the layer").click();

  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("grid").click();
  await paste(page, "A\tPOLE\t3375600.25\t528400.125\t\tsound\t25/12/2024\nB\tPOLE\t3375610\t528410\t20\t\t03/05/2024");
  await cells(page, 1).nth(6).click();
  await typeAcross(page, "rot");
  await expect(cells(page, 1)).toHaveText([
    "Point",
    "B",
    "POLE",
    "3375610.000",
    "528410.000",
    "20.000",
    "Rotten",
    "2024-05-03",
    "",
  ]);

  await cells(page, 0).last().dblclick();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Upload a photo").click()]);
  await chooser.setFiles({ name: "pole.png", mimeType: "image/png", buffer: Buffer.from(PIXEL, "base64") });
  await expect(page.getByRole("dialog").getByAltText("pole.png")).toBeVisible();
  await button(page, "Done").click();
  await expect(cells(page, 0).last().locator("img")).toHaveJSProperty("naturalWidth", 1);

  await choose(page, "Edit the table", "Columns");
  await page.getByLabel("Column name").first().fill("Condition");
  await button(page, "Save").click();
  await expect(page.getByRole("columnheader").nth(6)).toHaveText("Condition");
  await choose(page, "Edit the table", "Save as a layer template");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "New layer").click();
  await page.getByLabel("Template").selectOption("Poles");
  await expect(page.getByLabel("Choices")).toHaveValue("Sound\nRotten");
});
