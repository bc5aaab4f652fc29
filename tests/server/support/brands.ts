import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="#f5c400"/><path d="M8 22 16 7l8 15-8-4Z"/></svg>`;

/** Writes a brands file, with `logo.svg` beside it, and gives the setting that names it. */
export function brandsFile(folder: string, content: object) {
  writeFileSync(join(folder, "logo.svg"), LOGO);
  writeFileSync(join(folder, "brands.json"), JSON.stringify(content));
  return { BRANDS_FILE: join(folder, "brands.json") };
}
