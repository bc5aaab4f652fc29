import { detectEncoding } from "#core/formats/csv/encoding.ts";
import { joinArrays } from "#core/survey/join-arrays.ts";
import type { Header } from "./outline.ts";
import type { Records } from "./records.ts";

const FIRST_IN_UTF8 = "AC1021";
const SAMPLED_TEXTS = 300;
const PAGES: Record<string, string> = {
  866: "ibm866",
  874: "windows-874",
  932: "shift_jis",
  936: "gbk",
  2312: "gbk",
  949: "euc-kr",
  5601: "euc-kr",
  950: "big5",
  5: "big5",
};

/** The WHATWG label for a code page as `$DWGCODEPAGE` names it. */
function encodingOfPage(codePage: string): string | undefined {
  if (/^UTF-?8$/i.test(codePage)) return "utf-8";
  const [, part] = /^ISO-?8859-([2-9])$/i.exec(codePage) ?? [];
  if (part) return `iso-8859-${part}`;
  const [, number = ""] = /^(?:ANSI_?|DOS|GB|BIG|K[SC]{2})(\d+)$/i.exec(codePage) ?? [];
  return /^125[0-8]$/.test(number) ? `windows-${number}` : PAGES[number];
}

/** What the file declares, else the detector's word on its texts that are not ASCII. */
export async function encodingOf(records: Records, { release, codePage }: Header): Promise<string> {
  const hasByteOrderMark = records.bytes[0] === 0xef;
  if (hasByteOrderMark || (/^AC\d{4}$/.test(release) && release >= FIRST_IN_UTF8)) return "utf-8";
  const declared = encodingOfPage(codePage);
  if (declared) return declared;

  const sample: Uint8Array[] = [];
  for (records.next(); records.type && records.type !== "EOF" && sample.length < SAMPLED_TEXTS; records.next()) {
    for (let index = 1; index < records.count; index++) {
      if (records.codes[index]! > 8) continue;
      const bytes = records.bytesAt(index);
      if (bytes.some((byte) => byte >= 0x80)) sample.push(bytes.subarray(0, 2000), Uint8Array.of(10));
    }
  }
  return detectEncoding(joinArrays<Uint8Array>(Uint8Array, sample));
}
