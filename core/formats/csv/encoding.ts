import { Refusal } from "#core/geodesy/refusal.ts";

/**
 * The detector's names, in lower case, for the encodings that it may choose from, with their WHATWG labels.
 * KOI8-R is not among them: no controller writes it, and a few letters of Windows-1251 pass for it.
 */
const LABELS: Record<string, string> = {
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  gb18030: "gbk",
  big5: "big5",
  cp932: "shift_jis",
  cp949: "euc-kr",
  "windows-1251": "windows-1251",
  ibm866: "ibm866",
  "windows-1252": "windows-1252",
};

export async function detectEncoding(start: Uint8Array): Promise<string> {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  // The detector takes a quarter of a second to load, and has nothing to say about ASCII.
  if (start.every((byte) => byte > 0 && byte < 0x80)) return "utf-8";
  const { detect } = await import("jschardet");
  const { encoding } = detect(start, { detectEncodings: Object.keys(LABELS) });
  return LABELS[encoding?.toLowerCase() ?? ""] ?? "utf-8";
}

export function decoderFor(encoding: string): TextDecoder {
  try {
    // The standard reads GBK as its superset, but Node does so only under that name.
    return new TextDecoder(encoding.toLowerCase() === "gbk" ? "gb18030" : encoding);
  } catch {
    throw new Refusal("unknownTextEncoding", { encoding });
  }
}
