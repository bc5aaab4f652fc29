import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

const FIELD_FILES = "tests/fixtures/field-files";

export const fieldFile = (name: string) => readFileSync(`${FIELD_FILES}/${name}`);

/** What PROJ gives for some of a field file's points, with the arguments that place the file. */
export function answersFor(name: string) {
  const { args, expect } = JSON.parse(String(fieldFile("cases.json"))).find(({ file }) => file === name);
  return {
    args,
    points: expect.map(({ at: [longitude, latitude], text }) => ({ name: text[0], longitude, latitude })),
  };
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const inspector = (page: Page) => page.getByRole("complementary");
export const pointRows = (page: Page) => page.locator("[role=row][aria-selected]");
export const drawn = (page: Page) => page.locator("main .maplibregl-map");

export async function drop(page: Page, name: string, content: string | Buffer = fieldFile(name)) {
  await page.getByRole("navigation").or(page.getByRole("dialog")).first().waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))], fileName));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  for (const type of ["dragenter", "drop"]) await page.dispatchEvent("main", type, { dataTransfer });
}

export async function downloadOf(page: Page, trigger: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Confirms the open export dialog, and closes it. */
export async function exported(page: Page) {
  const file = await downloadOf(page, button(page, /^Export [\d,]+ (point|feature)s?$/));
  await button(page, "Done").click();
  return { ...file, lines: new TextDecoder().decode(file.bytes).trimEnd().split(/\r?\n/) };
}
