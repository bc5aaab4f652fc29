import { textsOf } from "#core/formats/export/fields.ts";
import { canEncode } from "#core/formats/export/text-output.ts";
import type { WriteRequest } from "#core/formats/writer.ts";

export interface DxfEncoding {
  /** `$ACADVER`. */
  release: string;
  /** `$DWGCODEPAGE`. */
  codePage: string;
  encoding: string;
  /** One that has the script's letters. */
  font: string;
}

/** R2000, since GDAL reads every release by its code page, and CASS often runs on an AutoCAD older than 2007. */
const CODE_PAGES: DxfEncoding[] = [
  { release: "AC1015", codePage: "ANSI_1252", encoding: "windows-1252", font: "arial.ttf" },
  { release: "AC1015", codePage: "ANSI_1251", encoding: "windows-1251", font: "arial.ttf" },
  { release: "AC1015", codePage: "ANSI_936", encoding: "gbk", font: "simsun.ttc" },
];

/** The first code page that holds every name and code, else R2007, whose text is UTF-8. */
export function chooseEncoding(request: WriteRequest, layerNames: string[]): DxfEncoding {
  const found = new Set<string>();
  const columns = request.layers.flatMap(({ table }) => [textsOf(table.names), textsOf(table.codes)]);
  for (const texts of [layerNames, ...columns]) {
    for (const text of texts) for (const character of text.match(/\P{ASCII}/gu) ?? []) found.add(character);
  }
  const characters = [...found];
  const page = CODE_PAGES.find(({ encoding }) => characters.every((one) => canEncode(request, one, encoding)));
  const font = characters.some((one) => /\p{sc=Han}/u.test(one)) ? "simsun.ttc" : "arial.ttf";
  return page ?? { release: "AC1021", codePage: "ANSI_1252", encoding: "utf-8", font };
}
