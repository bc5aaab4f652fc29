import type { Page } from "@playwright/test";
import sharp from "sharp";
import { expect } from "#tests/e2e/support/fixtures.ts";

/** Longer than the map takes to paint a view, or to place its labels. */
const STILL_MS = 1500;
const MOST_BYTES = 120_000;
const QUALITIES = [85, 80, 75, 65];

/** Writes the page to `docs/images/<name>.webp`, once it has stopped changing. */
export async function capture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  let picture: Buffer = Buffer.alloc(0);
  await expect(async () => {
    const earlier = picture;
    picture = await page.screenshot({ animations: "disabled" });
    expect(picture.equals(earlier)).toBe(true);
  }).toPass({ intervals: [STILL_MS], timeout: 60_000 });
  for (const quality of QUALITIES) {
    const webp = sharp(picture).webp({ quality, effort: 6, smartSubsample: true });
    if ((await webp.toFile(`docs/images/${name}.webp`)).size <= MOST_BYTES) return;
  }
}
