import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { openZip } from "#core/formats/zip/entries.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const [SLASH, BANG, QUESTION] = [0x2f, 0x21, 0x3f];
/** The rest of a tag, in whose quoted values a `>` may stand. */
const TAG_END = /[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*){0,1000}>/y;

function checkXml(xml: string): void {
  let depth = 0;
  for (let at = xml.indexOf("<"); at >= 0; at = xml.indexOf("<", at + 1)) {
    const mark = xml.charCodeAt(at + 1);
    if (mark === SLASH) depth = Math.max(depth - 1, 0);
    else if (mark === BANG) {
      if (xml.startsWith("<!ENTITY", at)) throw new Refusal("xmlEntities");
      const end = xml.startsWith("<!--", at) ? "-->" : xml.startsWith("<![CDATA[", at) ? "]]>" : "!";
      if ((at = xml.indexOf(end, at)) < 0) return;
    } else if (mark !== QUESTION) {
      TAG_END.lastIndex = at + 1;
      if (!TAG_END.test(xml)) continue;
      at = TAG_END.lastIndex - 1;
      if (xml.charCodeAt(at - 1) !== SLASH && ++depth > READ_LIMITS.depth)
        throw new Refusal("nestedTooDeep", { limit: READ_LIMITS.depth });
    }
  }
}

const tooLarge = () => new Refusal("workbookTooLarge", { megabytes: READ_LIMITS.workbookBytes / 2 ** 20 });

/** A workbook's XML by its paths. Its pictures and other attachments are never unpacked. */
export async function xmlPartsOf(source: Source): Promise<Record<string, string>> {
  if (source.size > READ_LIMITS.workbookBytes) throw tooLarge();
  const files = (await openZip(source)).filter(({ name }) => /\.xml(?:\.rels)?$/.test(name));
  if (files.reduce((sum, { size }) => sum + size, 0) > READ_LIMITS.workbookBytes) throw tooLarge();
  const parts: Record<string, string> = {};
  for (const file of files) checkXml((parts[file.name] = new TextDecoder().decode(await file.read(0, file.size))));
  return parts;
}
