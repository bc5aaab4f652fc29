import { statSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { FALLBACK_LANGUAGE, type Language, LANGUAGES } from "#core/contract/languages.ts";
import { languageOfSpelling, type PublicPageName } from "#core/contract/public-pages.ts";
import type { PublicPage } from "#core/contract/schemas/public-pages.ts";
import { found } from "#server/platform/api-error.ts";
import { PAGE_TEMPLATE_DIRECTORY } from "#server/platform/locations.ts";
import { StartupError } from "#server/platform/startup-error.ts";

/** What Windows saves as "ANSI" where each language is spoken. */
const CODE_PAGES: Record<Language, string> = { "zh-CN": "gb18030", "ru-RU": "windows-1251", "en-US": "windows-1252" };

/** A mistyped folder would otherwise publish the templates in place of the operator's terms, without a word. */
export function checkPagesDirectory(directory: string | null): void {
  if (directory && !statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new StartupError(`The configuration is not valid:\n  PAGES_DIR: ${directory} is not a folder`);
  }
}

function decode(bytes: Uint8Array, language: Language): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(CODE_PAGES[language]).decode(bytes);
  }
}

/** A brand need not have a folder. */
const filesIn = (folder: string) =>
  readdir(folder).catch((error: NodeJS.ErrnoException): string[] => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  });

function isFileOf(file: string, name: string, language: Language): boolean {
  const [, stem, spelling = ""] = /^([\w-]+)\.([\w-]+)\.md$/.exec(file.toLowerCase()) ?? [];
  return stem === name && languageOfSpelling(spelling) === language;
}

async function findIn(folder: string, page: PublicPageName, wanted: Language) {
  const files = (await filesIn(folder)).sort();
  // "privacy" serves both "uav-privacy" and "ship-privacy".
  for (const name of [page, page.replace(/^\w+-/, "")]) {
    for (const language of new Set([wanted, FALLBACK_LANGUAGE, ...LANGUAGES.map(({ key }) => key)])) {
      const file = files.find((each) => isFileOf(each, name, language));
      const markdown = file && decode(await readFile(join(folder, file)), language);
      if (markdown?.trim()) return { markdown, language };
    }
  }
  return undefined;
}

/** The right text in another language comes before another text in the right one: terms are not interchangeable. */
export async function readPage(
  directory: string | null,
  page: PublicPageName,
  { brand, language }: { brand: string | undefined; language: Language },
): Promise<PublicPage> {
  const folders = directory ? [...(brand ? [join(directory, brand)] : []), directory] : [];
  for (const folder of folders) {
    const own = await findIn(folder, page, language);
    if (own) return { ...own, template: false };
  }
  return { ...found(await findIn(PAGE_TEMPLATE_DIRECTORY, page, language)), template: true };
}
