import { button, downloadOf, drawn } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";

/** By PROJ: north 3362440, east 541230 in EPSG:4547. */
const CORNER = { latitude: 30.381113088559, longitude: 114.428961227508 };
const VIEW = { ...CORNER, zoom: 17 };
const FENCE = JSON.stringify({
  type: "FeatureCollection",
  crs: { type: "name", properties: { name: "urn:ogc:def:crs:EPSG::4547" } },
  features: [
    {
      type: "Feature",
      properties: { name: "Забор 围墙" },
      geometry: {
        type: "LineString",
        coordinates: [
          [541200, 3362440, 1500],
          [541230, 3362440, 1500],
          [541230, 3362400, 1500],
        ],
      },
    },
  ],
});

test("a surveyor measures from a line's vertex on the ground, and prints a plan", async ({ page, user }) => {
  const project = await user.createProject("Карьер 采石场", 4547);
  await user.importFile(project.id, "fence.geojson", FENCE);
  await page.goto(`/map?project=${project.id}${fragmentOf(VIEW)}`);
  await expect(drawn(page)).toHaveAttribute("data-drawn-points");

  await button(page, "Measure").click();
  const figures = page.getByRole("region", { name: "Measure" });
  const { x, y } = await expectedPixel(page, VIEW, CORNER);
  await page.mouse.click(x + 4, y - 3);
  await expect(figures).toContainText("Click the next point");
  await page.getByLabel("Or type a point").fill("3363240 541830 1540");
  await page.keyboard.press("Enter");
  await expect(figures).toContainText("Total length, m1000.000");
  await button(figures, "Ground").click();
  // By PROJ, the straight line between the two points' Earth-centred coordinates.
  await expect(figures).toContainText("Slope 1001.017");
  await expect(figures).toContainText("Ellipsoidal height used, m1520.0");
  await button(page, "Stop measuring").click();

  await page.keyboard.press("Control+KeyP");
  await page.getByLabel("Paper").selectOption("A4");
  await page.getByLabel("Or type it").fill("1:500");
  await page.getByLabel("Centre").fill("3362440 541230");
  const { name, bytes } = await downloadOf(page, button(page, "Save the PDF"));
  expect(name).toBe("Карьер 采石场 - Site plan 1-500.pdf");
  expect(bytes.toString("latin1")).toMatch(/^%PDF.*NotoSansSC/s);
  await expect(page.getByText("Saved. Print it at 100%, not “fit to page”.", { exact: true })).toBeVisible();

  // The frame is 199 mm wide, which at 1:500 is 99.5 m. The bar on the screen says how many pixels that is.
  const bar = page.getByRole("img", { name: /^Scale bar/ });
  await expect
    .poll(async () => {
      const corners = (await page.locator("[data-print-frame]").getAttribute("points")).split(/[ ,]/).map(Number);
      const metresPerPixel =
        Number.parseFloat(await bar.textContent()) / (await bar.locator("> :last-child").boundingBox()).width;
      return Math.hypot(corners[2] - corners[0], corners[3] - corners[1]) * metresPerPixel;
    })
    .toBeCloseTo(99.5, 0);
});
