import type { Page } from "@playwright/test";
import { samplePhotos } from "#core/survey/sample-photos.ts";
import { button } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

/** The target on the stockpile: where it was put, and the corner of its squares in the first photo, found with NumPy. */
const TARGET = { place: [3_362_460, 541_390.5, 26.711], pixel: [780.34, 190.14] };
const [WIDTH, HEIGHT] = [1200, 900];

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const missOf = (place: number[]) => Math.hypot(...place.map((value, axis) => value - TARGET.place[axis]));

test("a target clicked in one photo is found in others, gives its coordinates, and is saved, reopened and recomputed", async ({
  page,
  user,
}) => {
  const project = await user.call("openSampleProject", { body: { spaceId: user.spaceId } });
  await page.goto(`/rtkimg?project=${project.id}`);
  await button(page, /^Stockpile flight/).click();
  await expect(page.locator("main .maplibregl-map")).toHaveAttribute("data-drawn-cameras", /^[1-6]$/);
  const photo = page.getByRole("img", { name: "SAMPLE_0001.jpg" });
  await expect(photo).toHaveAttribute("aria-busy", "false");
  const { x, y, width, height } = await photo.boundingBox();
  const scale = Math.min(width / WIDTH, height / HEIGHT);
  const at = [
    x + width / 2 + scale * (TARGET.pixel[0] + 0.5 - WIDTH / 2),
    y + height / 2 + scale * (TARGET.pixel[1] + 0.5 - HEIGHT / 2),
  ];
  await page.mouse.click(at[0], at[1]);

  const result = page.getByRole("group", { name: "The point" });
  const shown = async () => missOf((await result.locator("b").allTextContents()).map(Number));
  await expect(result).toContainText("From one mark");
  await button(page, /^Accept the proposals/).click();
  await expect(result).toContainText("Intersection angle");
  expect(await shown()).toBeLessThan(0.02);

  const second = page.getByRole("list", { name: "Marks" }).getByRole("listitem").nth(1);
  const side = page.getByRole("img", { name: await second.getByRole("button").first().textContent() });
  for (let presses = 0; presses < 8; presses++) await side.press("Shift+ArrowDown");
  await expect(button(page, "Save it regardless")).toBeVisible();
  await second.getByRole("button", { name: /^Remove/ }).click();
  await page.getByLabel("Name").fill("T5");
  await page.getByLabel("Code").fill("top");
  await button(page, "Save the point").click();

  const { id: taskId } = (await user.layers(project.id)).find(({ kind }) => kind === "photos");
  const saved = async () => (await user.call("listImagePoints", { query: { taskId } })).items;
  await expect.poll(saved).toMatchObject([{ name: "T5", code: "top", isOutdated: false }]);
  const [first] = await saved();
  expect(missOf([first.north, first.east, first.height])).toBeLessThan(0.02);

  // The same poses, a metre higher.
  const rows = samplePhotos("en-US")
    .poses.text.trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const column = rows[1].indexOf("Elevation");
  const raised = rows.map((row, nth) => (nth < 2 ? row : row.with(column, String(Number(row[column]) + 1))));
  await user.upload(project.id, "raised.csv", raised.join("\n"));
  await page.reload();
  await tab(page, "Task").click();
  await page.getByLabel("Poses from").selectOption({ label: "raised.csv" });
  await button(page, "Apply").click();
  await expect(page.getByText("The task has a new version")).toBeVisible();
  await tab(page, "Points").click();
  await button(page, "Recompute them").click();
  await expect
    .poll(saved)
    .toMatchObject([{ id: first.id, height: expect.closeTo(first.height + 1, 4), isOutdated: false }]);

  await button(page, /^T5/).click();
  await expect(page.getByLabel("Code")).toHaveValue("top");
  await expect(result).toContainText((first.height + 1).toFixed(3));
  await tab(page, "Points").click();
  await button(page, "Delete T5").click();
  await expect.poll(saved).toEqual([]);
});
