import { createHash } from "node:crypto";
import type { Page, Route } from "@playwright/test";
import { LIMITS } from "#core/contract/limits.ts";
import { button } from "./support/actions.ts";
import { expect, test } from "./support/fixtures.ts";

const CHUNK = LIMITS.uploadChunkBytes;
const CONTENT = createHash("shake256", { outputLength: 4.5 * CHUNK })
  .update("seed")
  .digest();

async function add(page: Page, name: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page.getByRole("toolbar"), "Add files").click(),
  ]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: CONTENT });
}

/** Code that is still on its way when the page or the server goes would be logged as an error. */
async function codeLoaded(page: Page) {
  await page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => name.includes("FilesOnMap")),
  );
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  for (const worker of page.workers()) await worker.evaluate(() => true);
}

/** Lets chunks through up to an offset and leaves the next hanging, so that an upload can be caught part of the way. */
async function gate(page: Page) {
  const passed: number[] = [];
  const hanging: Route[] = [];
  let limit = 0;
  await page.route("**/v1/file/uploads/*", (route) => {
    const offset = Number(route.request().headers()["upload-offset"]);
    if (route.request().method() !== "PATCH") return route.continue();
    if (offset >= limit) return void hanging.push(route);
    passed.push(offset / CHUNK);
    return route.continue();
  });
  return {
    passed,
    allow: (chunks: number) => void (limit = chunks * CHUNK),
    caught: () => expect.poll(() => hanging.length).toBeGreaterThan(0),
    cut: () => Promise.allSettled(hanging.splice(0).map((route) => route.abort("connectionreset"))),
  };
}

test("an upload goes on from where it was after a pause, a lost connection, a reload and a restart", async ({
  page,
  user,
  server,
}) => {
  const project = await user.createProject("Riverside");
  const chunks = await gate(page);
  const row = page.getByRole("region", { name: "Uploads" }).getByRole("listitem");
  await page.goto(`/file?project=${project.id}`);

  chunks.allow(1);
  await add(page, "航测 съёмка.bin");
  await chunks.caught();
  await button(row, "Pause").click();
  await expect(row).toContainText("Paused");
  await chunks.cut();
  chunks.allow(2);
  await button(row, "Continue").click();
  await chunks.caught();

  chunks.allow(3);
  await chunks.cut();
  await chunks.caught();

  chunks.allow(4);
  await codeLoaded(page);
  await page.reload();
  await expect.poll(() => chunks.passed).toContain(3);
  await expect(row).toContainText("8.00 MB");

  await codeLoaded(page);
  await server.stop("SIGKILL");
  chunks.allow(5);
  await chunks.cut();
  await expect(row).toContainText("Waiting for the connection");
  await server.start();
  await expect(page.getByRole("region", { name: "Files" })).toContainText("航测 съёмка.bin");
  await expect(page.getByRole("region", { name: "Uploads" })).toBeHidden();

  expect(chunks.passed.filter((chunk) => chunk < 4)).toEqual([0, 1, 2, 3]);
  const { items } = await user.call("listFiles", { query: { spaceId: user.spaceId } });
  expect(items.map(({ sha256 }) => sha256)).toEqual([createHash("sha256").update(CONTENT).digest("hex")]);
});

test("a failed upload is retried, and a cancelled one gives back its space", async ({ page, user }) => {
  const project = await user.createProject("Riverside");
  const chunks = await gate(page);
  const row = page.getByRole("region", { name: "Uploads" }).getByRole("listitem");
  const reserved = async () => (await user.call("listSpaces")).items[0].reservedBytes;
  await page.route(
    "**/files/init-upload",
    (route) => route.fulfill({ status: 409, json: { code: "CS00401007", msg: "No room.", data: null } }),
    { times: 1 },
  );
  await page.goto(`/file?project=${project.id}`);

  await add(page, "scan.bin");
  await expect(row.getByRole("alert")).toHaveText("No room.");
  await button(row, "Try again").click();
  await chunks.caught();
  expect(await reserved()).toBe(CONTENT.length);
  await button(row, "Cancel the upload").click();
  await expect(row).toBeHidden();
  await expect.poll(reserved).toBe(0);
});

test("a reload in the middle of a large drop loses no file and repeats none", async ({ page, user }) => {
  const project = await user.createProject("Riverside");
  const stored = async () => (await user.call("listFiles", { query: { spaceId: user.spaceId } })).items;
  let commits = 0;
  await page.route("**/file-infos/actions/upload", (route) =>
    ++commits > 6 && commits <= 9 ? undefined : route.continue(),
  );
  await page.goto(`/file?project=${project.id}`);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page.getByRole("toolbar"), "Add files").click(),
  ]);
  await chooser.setFiles(
    Array.from({ length: 60 }, (_, i) => ({
      name: `${i}.pdf`,
      mimeType: "application/pdf",
      buffer: Buffer.from(String(i)),
    })),
  );
  // Six are stored and the next three hang. The page asks before it is left while anything is unwritten.
  await expect.poll(() => commits).toBe(9);
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))))
    .toBe(true);
  await codeLoaded(page);
  await page.reload();
  await expect.poll(async () => (await stored()).length, { timeout: 180_000 }).toBe(60);
  await expect(page.getByRole("region", { name: "Uploads" })).toBeHidden();
  expect((await stored()).filter(({ versionNumber }) => versionNumber > 1)).toEqual([]);
});
