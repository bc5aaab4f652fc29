import { decoderFor } from "#core/formats/csv/encoding.ts";
import { foreignSample, isUtf8 } from "#core/formats/vector/text.ts";

/**
 * Windows packs names in its DOS code page without saying which, and a name is too short for the detector. Chinese read
 * as CP866 is full of box-drawing marks, while Russian has none.
 */
export function encodingOfNames(names: Uint8Array[]): string {
  const sample = foreignSample(names);
  if (isUtf8(sample)) return "utf-8";
  if (/^[\0-\x7fА-яЁё№]*$/.test(decoderFor("ibm866").decode(sample))) return "ibm866";
  return decoderFor("gbk").decode(sample).includes("\ufffd") ? "windows-1251" : "gbk";
}
