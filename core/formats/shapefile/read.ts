import { extensionOf, stemOf } from "#core/formats/parts.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { withinBounds } from "#core/formats/vector/binary.ts";
import { numberText } from "#core/formats/vector/columns.ts";
import { STRIDE } from "#core/formats/vector/geometry.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { bytesOf, garbled, textOf } from "#core/formats/vector/text.ts";
import type { Source } from "#core/formats/io.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { LONGEST_DEFINITION } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import { openDbf } from "./read-dbf.ts";
import { isSoundIndex, recordsOf, shapeOf } from "./read-shp.ts";

/** Empty for a part that is missing or blank. */
async function shortTextOf(source: Source | undefined): Promise<string> {
  const bytes = await source?.read(0, Math.min(source.size, 4 * LONGEST_DEFINITION));
  if (!source || !bytes?.some((byte) => byte > 0x20)) return "";
  return (await textOf({ ...source, size: bytes.length }, undefined).catch(() => ({ text: "?" }))).text;
}

export const read: VectorReader = async ({ sources, settings, onProgress }) => {
  const [shp] = sources;
  const partOf = (extension: string) => sources.find(({ name }) => extensionOf(name) === extension);
  const nameOf = (extension: string) => `${stemOf(shp.name)}.${extension}`;
  const [dbf, shx] = [partOf("dbf"), partOf("shx")];
  if (!dbf) throw new Refusal("missingPart", { file: nameOf("dbf") });
  const index = shx && (await bytesOf(shx));
  const soundIndex = index && isSoundIndex(index) ? index : undefined;
  const shapes = await bytesOf(shp);
  const recordAt = withinBounds(shp.name, () => recordsOf(shapes, shp.name, soundIndex));
  const table = await openDbf(
    await bytesOf(dbf),
    dbf.name,
    settings.encoding,
    (await shortTextOf(partOf("cpg"))).trim(),
  );
  if (table.count !== recordAt.count)
    throw new Refusal("partsDisagree", { file: dbf.name, records: table.count, shapes: recordAt.count });

  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  const [fields, memos] = [table.fields.filter(({ type }) => type), table.fields.filter(({ type }) => !type)];
  for (const { name, type } of fields) draft.addColumn(name, type);
  withinBounds(shp.name, () => {
    for (let row = 0; row < table.count; row++) {
      if (row % 8192 === 0) onProgress?.(row / table.count);
      if (table.isDeleted(row)) {
        draft.skip("deletedRecords");
        continue;
      }
      const { parts, measure } = shapeOf(recordAt(row));
      const values = fields.map((field) => table.cell(row, field));
      for (const memo of memos)
        if (table.cell(row, memo)) tallies.add("binaryValuesLeftOut", "warning", undefined, { column: memo.name });
      const isSinglePoint = parts[0]?.kind === "point" && parts[0].vertices.length === STRIDE;
      if (measure !== undefined && isSinglePoint) values[draft.column("M", "number")] = numberText(measure);
      else if (measure !== undefined) tallies.add("measuresLeftOut", "info");
      draft.add(parts, values);
    }
  });

  const definition = await shortTextOf(partOf("prj"));
  const stated: Stated = definition ? await statedSystem(definition) : { missingSystemFile: nameOf("prj") };
  const notes: Note[] = table.isGarbled() ? [garbled(table.encoding)] : [];
  if (!soundIndex) notes.push({ code: "indexMissing", level: "info", params: { file: nameOf("shx") } });
  return {
    settings: { encoding: table.encoding },
    layers: [{ table: draft.finish(), ...stated }],
    ...tallies.report(notes),
  };
};
