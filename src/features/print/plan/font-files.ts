import chinese from "@fontsource/noto-sans-sc/unicode.json";
import european from "@fontsource/noto-sans/unicode.json";

/** Only the files that a plan's characters call for are fetched: each Chinese one holds about a hundred and fifty. */
const ADDRESSES = import.meta.glob<string>(
  [
    "/node_modules/@fontsource/noto-sans/files/noto-sans-{latin,latin-ext,cyrillic,cyrillic-ext,greek,vietnamese}-400-normal.woff",
    "/node_modules/@fontsource/noto-sans-sc/files/noto-sans-sc-[0-9]*-400-normal.woff",
  ],
  { query: "?url&no-inline", import: "default", eager: true, exhaustive: true },
);

export interface FontFile {
  path: string;
  address: string;
  covers(codePoint: number): boolean;
}

function filesOf(family: string, subsets: Record<string, string>): FontFile[] {
  return Object.entries(subsets).flatMap(([subset, list]) => {
    const path = `/node_modules/@fontsource/${family}/files/${family}-${subset.replaceAll(/[[\]]/g, "")}-400-normal.woff`;
    const ranges = list.split(",").map((range) =>
      range
        .slice(2)
        .split("-")
        .map((digits) => Number.parseInt(digits, 16)),
    );
    const covers = (codePoint: number) =>
      ranges.some(([first, last = first]) => codePoint >= first! && codePoint <= last!);
    return ADDRESSES[path] ? { path, address: ADDRESSES[path], covers } : [];
  });
}

/** In order of preference. */
export const FONT_FILES = [...filesOf("noto-sans", european).reverse(), ...filesOf("noto-sans-sc", chinese).reverse()];
