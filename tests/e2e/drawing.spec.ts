import { featuresIn } from "#tests/server/support/editing.ts";
import { answersFor, button, drawn, fieldFile } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectedPixel, fragmentOf } from "./support/pixels.ts";

const VIEW = { zoom: 17, longitude: 114.2963, latitude: 30.5009 };
/** As pnezd.csv writes them. */
const P1 = [3375600.25, 528400.125, 21.5, "3,3,3"];
const P9 = [3375683.986, 528490.149, 22.596, "3,3,3"];
const P16 = [3375801.04, 528568.92, 23.555, "3,3,3"];

test("a line is drawn by snapping and by bearing, reshaped, split and undone, with exact digits", async ({
  page,
  user,
}) => {
  const project = await user.createProject("Riverside", 4547);
  await user.importFile(project.id, "pnezd.csv", fieldFile("pnezd.csv"));
  const layerNamed = async (name) => (await user.layers(project.id)).find((layer) => layer.name.startsWith(name));
  const features = async () => featuresIn(user, (await layerNamed("Engineering")).version);
  const stored = async () =>
    (await features()).map(({ vertices }) => vertices.map((at) => [at.north, at.east, at.height, String(at.decimals)]));
  const field = (name) => page.getByRole("textbox", { name, exact: true });

  await page.goto(`/map?project=${project.id}${fragmentOf(VIEW)}`);
  await expect(drawn(page)).toHaveAttribute("data-drawn-points", "16");
  const [p1, p9, p16] = await Promise.all(answersFor("pnezd.csv").points.map((at) => expectedPixel(page, VIEW, at)));

  // One tool at a time, and nothing is drawn until there is a layer for it.
  await page.keyboard.press("KeyM");
  await page.keyboard.press("KeyL");
  await expect(button(page, "Measure")).toHaveAttribute("aria-pressed", "false");
  await button(page, "New engineering layer").click();
  await expect(page.getByText("Click the first vertex")).toBeVisible();

  await page.mouse.move(p1.x - 5, p1.y + 4);
  await expect(page.getByRole("group", { name: "At the cursor" })).toContainText("Point P1");
  await page.mouse.click(p1.x - 5, p1.y + 4);
  await page.mouse.click(p9.x + 4, p9.y + 3);
  await page.keyboard.press("KeyM");
  await button(page, "Go on drawing").click();
  await page.getByLabel("Type by").selectOption("leg");
  await field("Grid bearing").fill("S 30°00′ E");
  await field("Distance, m").fill("40,0");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  // 40 cos 30° is 34.6410162, and 40 sin 30° is 20.
  await expect.poll(stored).toEqual([[P1, P9, [3375649.3449838, 528510.149, null, "255,255,255"]]]);

  await page.keyboard.press("Escape");
  await page.keyboard.press("KeyR");
  await page.mouse.click((p1.x + p9.x) / 2 + 20, (p1.y + p9.y) / 2 - 19);
  await page.locator('[data-handle="corner 2"]').hover();
  await page.mouse.down();
  await page.mouse.move(p16.x + 4, p16.y - 3, { steps: 2 });
  await page.mouse.up();
  await expect.poll(stored).toEqual([[P1, P9, P16]]);

  await page.keyboard.press("KeyS");
  await page.getByLabel("Type by").selectOption("coordinates");
  // A quarter of the way from P1 to P9, which rises by 1.096.
  await field("North, m").fill("3375621.184");
  await field("East, m").fill("528422.631");
  await page.keyboard.press("Enter");
  const cut = [3375621.184, 528422.631, 21.774, "3,3,255"];
  await expect.poll(stored).toEqual([
    [P1, cut],
    [cut, P9, P16],
  ]);
  await button(page.getByRole("toolbar"), "Undo").click();
  await expect.poll(stored).toEqual([[P1, P9, P16]]);

  await page.keyboard.press("KeyV");
  await field("Eastward, m").fill("-0.1");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await stored())[0][0]).toEqual([3375600.25, 528400.025, 21.5, "3,3,3"]);
  await page.keyboard.press("Delete");
  await expect.poll(stored).toEqual([]);

  await page.keyboard.press("KeyP");
  await expect(field("Name")).toHaveValue("S1");
  await page.keyboard.down("Alt");
  await page.mouse.click(p1.x - 4, p1.y);
  await page.keyboard.up("Alt");
  await expect(field("Name")).toHaveValue("S2");
  // Four pixels are 2.06 m here.
  await expect
    .poll(stored)
    .toEqual([[[expect.closeTo(P1[0], -0.3), expect.closeTo(528398.06, -0.3), null, "3,3,255"]]]);

  // North and east the wrong way round wait for an answer, however often Enter is pressed.
  await field("North, m").fill("528450.5");
  await field("East, m").fill("3375650.25");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await button(page, "Swap north and east").click();
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await stored()).slice(1)).toEqual([[[3375650.25, 528450.5, null, "2,1,255"]]]);
  expect((await layerNamed("pnezd")).version.number).toBe(1);
});
