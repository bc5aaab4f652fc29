import {
  answersFor,
  button,
  downloadOf,
  drawn,
  drop,
  exported,
  fieldFile,
  inspector,
  pointRows,
} from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

test("a Russian office's file, with a pasted system, in Russian", async ({ page, user }) => {
  const { args, points } = answersFor("russian.csv");
  await page.goto("/?lang=ru");
  await drop(page, "russian.csv");
  await button(page, "Создать проект").click();

  await expect(page.getByLabel("Кодировка")).toHaveValue("windows-1251");
  await expect(page.getByRole("cell", { name: "ось дороги" })).toBeVisible();
  await button(page, "Выбрать систему координат").click();
  await page.getByRole("tab", { name: "PROJ" }).click();
  await page.getByRole("textbox", { name: "Строка PROJ" }).fill(args[1]);
  await page.getByRole("tabpanel", { name: "PROJ" }).getByLabel("Название").fill("МСК-50, зона 2");
  await button(page, "Использовать эту систему").click();
  await button(page, "Импортировать").click();

  await expect(button(page, "russian 16 точек")).toBeVisible();
  await page.getByRole("link", { name: "Таблица точек" }).click();
  await pointRows(page).first().click();
  await expect(inspector(page)).toContainText("МСК-50, зона 2");
  await expect(inspector(page)).toContainText(points[0].latitude.toFixed(9));
  await expect(inspector(page)).toContainText(points[0].longitude.toFixed(9));
  const { items } = await user.call("listProjects", { query: { spaceId: user.spaceId } });
  expect(items).toMatchObject([{ name: "russian", system: { name: "МСК-50, зона 2" } }]);
});

test("a grid file with no system stays off the Earth until it is placed by a custom grid", async ({ page, user }) => {
  const project = await user.createProject("Unknown grid");
  await page.goto(`/map?project=${project.id}`);
  await expect(page.getByText("Drop a point file on the map")).toBeVisible();
  await drop(page, "no-crs.csv");
  await button(page, "Import without placing").click();
  await expect(page.getByText("so it is shown on a plain grid")).toBeVisible();
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", /^[1-9]/);

  await button(page, "Export layer…").click();
  await expect(page.getByRole("radio", { name: "GeoJSON" })).toBeDisabled();
  expect((await exported(page)).lines[1]).toBe("P1,3375600.250,528400.125,21.500,CL");

  await button(page, "Place it").click();
  await button(page, "Choose a coordinate system").click();
  await page.getByRole("tab", { name: "Custom grid" }).click();
  const form = page.getByRole("tabpanel", { name: "Custom grid" });
  await form.getByLabel("Scale factor").fill("7");
  await form.getByLabel("False northing").fill("none");
  await button(form, "Use this system").click();
  for (const message of [
    "Please enter Central meridian",
    "Scale factor must be at most 1.1",
    "False northing must be a number",
  ]) {
    await expect(form).toContainText(message);
  }
  const fields = { Name: "CM 114", "Central meridian": "114°00′", "Scale factor": "1", "False northing": "0" };
  for (const [label, value] of Object.entries(fields)) await form.getByLabel(label).fill(value);
  await button(form, "Use this system").click();
  await button(page, "Place the layer").click();
  await expect(inspector(page)).toContainText("Version 2");

  await button(page, "Export layer…").click();
  await page.getByText("GeoJSON", { exact: true }).click();
  const [longitude, latitude] = JSON.parse(String((await exported(page)).bytes)).features[0].geometry.coordinates;
  const [p1] = answersFor("pnezd.csv").points;
  expect(longitude).toBeCloseTo(p1.longitude, 8);
  expect(latitude).toBeCloseTo(p1.latitude, 8);
});

test("a file that lands badly is offered its fix, and its layout is saved as a custom format", async ({
  page,
  user,
}) => {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "pnezd.csv", fieldFile("pnezd.csv"));
  await page.goto(`/datalist?project=${project.id}`);
  await expect(pointRows(page).first()).toBeVisible();
  await drop(page, "mislabelled.csv", `Point,Northing,Easting,Elevation,Code\n${String(fieldFile("penzd.csv"))}`);

  await expect(page.getByRole("dialog")).toContainText("Swapping north and east");
  await button(page, "Apply this fix").click();
  await expect(page.getByLabel("Column 2")).toHaveValue("east");
  await button(page, "Custom formats").click();
  await page.getByRole("menuitem", { name: "Save this layout" }).click();
  await page.getByLabel("Format name").fill("East first");
  await button(page, "Save").click();
  await button(page, "Import").click();
  await expect(page.getByRole("grid", { name: "mislabelled" })).toBeVisible();
  await expect(pointRows(page).first().getByRole("gridcell")).toHaveText([
    "P1",
    "3375600.250",
    "528400.125",
    "21.500",
    "CL",
  ]);

  await button(page, "Export").click();
  await button(page, "Custom formats").click();
  await page.getByRole("menuitem", { name: "East first" }).click();
  expect((await exported(page)).lines.slice(1)).toEqual(String(fieldFile("penzd.csv")).trimEnd().split(/\r?\n/));
});

test("bad rows are reported, text stays text, and an unreadable file is kept", async ({ page, user }) => {
  const project = await user.createProject("<i>Site", 4547);
  const rows = [
    "Point,Northing,Easting,Elevation,Code",
    "=1+1,3375600.250,528400.125,-1.500,<b>x</b>",
    "2,33756O7.798,528411.378,21.6,EP",
    "3,3375616.180,528422.631,,EP",
  ];
  await user.importFile(project.id, "odd.csv", rows.join("\n"));
  const garbage = Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * 7919) % 256));
  await user.importFile(project.id, "photo.csv", garbage);
  await page.goto(`/datalist?project=${project.id}`);

  await expect(page.getByRole("banner")).toContainText("<i>Site");
  await expect(pointRows(page).getByRole("gridcell")).toHaveText([
    "=1+1",
    "3375600.250",
    "528400.125",
    "-1.500",
    "<b>x</b>",
    "3",
    "3375616.180",
    "528422.631",
    "",
    "EP",
  ]);
  await button(page, "odd 2 points · 1 skipped").click();
  await expect(inspector(page)).toContainText(/Line 3:.*33756O7\.798/);
  await button(page, "Export").click();
  expect((await exported(page)).lines[1]).toBe("'=1+1,3375600.250,528400.125,-1.500,<b>x</b>");

  const refused = page.getByRole("listitem", { name: "photo.csv" });
  await expect(refused.getByRole("alert")).not.toBeEmpty();
  expect((await downloadOf(page, button(refused, "Download"))).bytes).toEqual(garbage);
});

test("placing a layer badly is questioned, and leads to the fix", async ({ page, user }) => {
  const project = await user.createProject("Unknown grid");
  await user.runImport((await user.importFile(project.id, "penzd.csv", fieldFile("penzd.csv"))).id, {
    settings: { columns: ["name", "north", "east", "height", "code"] },
    system: null,
  });
  await page.goto(`/datalist?project=${project.id}`);
  await button(page, "Place it").click();
  await button(page, "Choose a coordinate system").click();
  await page.getByRole("searchbox", { name: "EPSG code" }).fill("4547");
  await button(page, /EPSG:4547/).click();
  await expect(button(page, "Place it anyway")).toBeVisible();
  await button(page, "Look for a fix").click();
  await button(page, "Apply this fix").click();
  await expect(page.getByLabel("Column 2")).toHaveValue("east");
  await button(page, "Import").click();
  await expect(pointRows(page).first().getByRole("gridcell").nth(1)).toHaveText("3375600.250");
});

test("a file's new version keeps its column roles, and replacing can be taken back", async ({ page, user }) => {
  const project = await user.createProject("Site grid");
  const columns = ["name", "east", "north", "height"];
  await user.runImport(
    (await user.importFile(project.id, "site.csv", "A,5000.000,1000.000,9.000\nB,5010.000,1020.000,9.100")).id,
    { settings: { columns }, system: null },
  );
  const [layer] = await user.layers(project.id);
  await page.goto(`/datalist?project=${project.id}&layer=${layer.id}&selected=1`);
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("A");

  await drop(page, "site.csv", "C,5020.000,1040.000,9.200");
  await expect(page.getByRole("dialog")).toContainText("as they were for the earlier version");
  await button(page, "Import without placing").click();
  await expect(pointRows(page).getByRole("gridcell")).toHaveText(["C", "1040.000", "5020.000", "9.200", ""]);

  await page.goto(`/datalist?project=${project.id}&layer=${layer.id}&selected=1`);
  await expect(inspector(page)).toContainText("The points that this address names are not here");
  await button(page, "Layer history").click();
  await button(page, /^Imported Version 1/).click();
  await button(page, "Restore version 1").click();
  await expect(pointRows(page)).toHaveCount(2);
});
