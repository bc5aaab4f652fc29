import type { VectorReader } from "#core/formats/vector-reader.ts";
import { cutShort, viewOf, withinBounds } from "#core/formats/vector/binary.ts";
import { partsOfTree } from "#core/formats/vector/geometry-tree.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { bytesOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { BOOLEAN, DATE_TIME, readProperties, SCALARS, treeOf } from "./read-feature.ts";
import { Table } from "./read-table.ts";

// The fields of FlatGeobuf 3's tables.
const HEADER = { type: 2, hasMeasures: 4, columns: 7, count: 8, nodeSize: 9, system: 10 };
const FEATURE = { geometry: 0, columns: 2 };
const COLUMN = { name: 0, type: 1 };
const SYSTEM = { organization: 0, code: 1, wkt: 4, codeText: 5 };
const MAGIC_BYTES = 8;
const NODE_BYTES = 40;

/** Of the packed R-tree between the header and the features. */
function indexBytes(count: number, nodeSize: number): number {
  if (count === 0 || nodeSize === 0) return 0;
  let [nodes, level] = [count, count];
  do nodes += level = Math.ceil(level / Math.max(nodeSize, 2));
  while (level > 1);
  return nodes * NODE_BYTES;
}

function definitionsIn(system: Table | undefined): string[] {
  if (!system) return [];
  const code = system.number(SYSTEM.code, 4) || system.text(SYSTEM.codeText);
  return [system.text(SYSTEM.wkt), code ? `${system.text(SYSTEM.organization) || "EPSG"}:${code}` : ""];
}

export const read: VectorReader = async ({ sources: [source], onProgress }) => {
  const bytes = await bytesOf(source);
  if (String.fromCharCode(...bytes.subarray(0, 7)) !== "fgb\x03fgb")
    throw new Refusal("notThisFormat", { format: "FlatGeobuf" });
  const view = viewOf(bytes);
  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  let at = MAGIC_BYTES;

  function nextTable(): Table {
    const end = at + 4 > bytes.length ? Infinity : at + 4 + view.getUint32(at, true);
    if (end > bytes.length) throw cutShort(source.name);
    const table = new Table(viewOf(bytes.subarray(at + 4, end)));
    at = end;
    return table;
  }
  function columnsOf(tables: Table[]) {
    const [names, types] = [
      tables.map((column) => column.text(COLUMN.name)),
      tables.map((column) => column.number(COLUMN.type, 1)),
    ];
    const typeOf = (type: number) =>
      SCALARS[type] && type !== BOOLEAN ? "number" : type === DATE_TIME ? "date" : "text";
    return { names, types, places: names.map((name, nth) => draft.column(name, typeOf(types[nth]!))) };
  }

  const definitions = withinBounds(source.name, () => {
    const header = nextTable();
    const [count, type, hasMeasures] = [
      header.number(HEADER.count, 8),
      header.number(HEADER.type, 1),
      header.number(HEADER.hasMeasures, 1),
    ];
    const common = columnsOf(header.tables(HEADER.columns));
    at += indexBytes(count, header.number(HEADER.nodeSize, 2, 16));
    // A count of zero says that it is not known.
    for (let row = 0; count === 0 ? at < bytes.length : row < count; row++) {
      if (row % 8192 === 0) onProgress?.(Math.min(at / bytes.length, 1));
      const feature = nextTable();
      const [own, geometry] = [feature.tables(FEATURE.columns), feature.table(FEATURE.geometry)];
      const { names, types, places } = own.length > 0 ? columnsOf(own) : common;
      const values: string[] = [];
      readProperties(feature, types, (column, value) => {
        if (value === null) tallies.add("binaryValuesLeftOut", "warning", undefined, { column: names[column]! });
        // The format has no type for a date alone.
        else values[places[column]!] = types[column] === DATE_TIME ? value.replace(/T00:00:00$/, "") : value;
      });
      if (hasMeasures) tallies.add("measuresLeftOut", "info");
      draft.add(geometry ? partsOfTree(treeOf(geometry, type)) : [], values);
    }
    return definitionsIn(header.table(HEADER.system));
  });
  return {
    settings: {},
    layers: [{ table: draft.finish(), ...(await statedSystem(...definitions)) }],
    ...tallies.report(),
  };
};
