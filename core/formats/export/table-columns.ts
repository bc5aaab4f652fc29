import type { ExportLanguage, OutputLayer, OutputFeature, WriteRequest } from "#core/formats/writer.ts";
import { formatPacked } from "#core/geodesy/angles.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { textAt } from "#core/survey/text-column.ts";
import { photoNotes } from "./fields.ts";
import { isPlainPoints, kindOf, wktOf } from "./geometry.ts";
import { lookColumn, TABLE_LOOK_FIELDS } from "./look-fields.ts";
import { partialHeightNotes, tableLosses } from "./losses.ts";
import { isMulti } from "./split-layer.ts";
import { attributesLeftOut } from "./tally.ts";
import { attributeFields, createNamer } from "./unique-names.ts";

export interface TableColumn {
  heading: string;
  /** An attribute is text that may spell a number. */
  type: "text" | "number" | "attribute" | "geometry";
  cell(point: OutputFeature, layer: OutputLayer): string;
}

type Field = Exclude<ColumnRole, "attribute" | "ignore">;

/** Never X and Y, whose meaning depends on the country. */
const HEADINGS: Record<Field | "layer", Record<ExportLanguage, string>> = {
  name: { "en-US": "Name", "zh-CN": "点名", "ru-RU": "Имя" },
  north: { "en-US": "Northing", "zh-CN": "北坐标", "ru-RU": "Север" },
  east: { "en-US": "Easting", "zh-CN": "东坐标", "ru-RU": "Восток" },
  latitude: { "en-US": "Latitude", "zh-CN": "纬度", "ru-RU": "Широта" },
  longitude: { "en-US": "Longitude", "zh-CN": "经度", "ru-RU": "Долгота" },
  height: { "en-US": "Elevation", "zh-CN": "高程", "ru-RU": "Отметка" },
  code: { "en-US": "Code", "zh-CN": "编码", "ru-RU": "Код" },
  layer: { "en-US": "Layer", "zh-CN": "图层", "ru-RU": "Слой" },
};

/** The heading by which GDAL and QGIS know a column of geometries. */
const WKT = "WKT";

/** 0.03 mm on the ground. */
const SECOND_DECIMALS = 6;

const AS_GEOGRAPHIC: Partial<Record<ColumnRole, ColumnRole>> = { north: "latitude", east: "longitude" };

function rolesOf({ layout, coordinates, attributeNames }: WriteRequest): ColumnRole[] {
  const pair: ColumnRole[] = coordinates === "grid" ? ["north", "east"] : ["latitude", "longitude"];
  if (!layout.columns) return ["name", ...pair, "height", "code", ...attributeNames.map(() => "attribute" as const)];

  const roles = layout.columns.map((role) => (coordinates === "grid" ? role : (AS_GEOGRAPHIC[role] ?? role)));
  if (coordinates === "grid" && (roles.includes("latitude") || roles.includes("longitude"))) {
    throw new Refusal("exportLayoutIsGeographic");
  }
  if (pair.some((axis) => roles.filter((role) => role === axis).length !== 1))
    throw new Refusal("exportLayoutNeedsPair");
  return roles;
}

function fieldColumn(field: Field, { language, unit, layout }: WriteRequest): TableColumn {
  const heading = HEADINGS[field][language];
  // The two feet cannot be told apart by their numbers, so the heading says which.
  const lengthHeading = unit && unit !== "metre" ? `${heading} (${UNIT_MARKS[unit]})` : heading;
  switch (field) {
    case "name":
    case "code":
      return { heading, type: "text", cell: (point) => point[field] };
    case "north":
    case "east":
    case "height":
      return { heading: lengthHeading, type: "number", cell: (point) => point.digits[field] };
    case "latitude":
    case "longitude": {
      const axis = field === "latitude" ? "north" : "east";
      return layout.angles === "dd.mmss"
        ? {
            heading: `${heading} (dd.mmss)`,
            type: "number",
            cell: (point) => formatPacked(point[axis], SECOND_DECIMALS),
          }
        : { heading, type: "number", cell: (point) => point.digits[axis] };
    }
  }
}

/** A line or an area has no one position, and its first vertex would pass for a point. */
function forPointsOnly(column: TableColumn): TableColumn {
  const isOnePoint = (row: number, { table }: OutputLayer) => kindOf(table, row) === "point" && !isMulti(table, row);
  return { ...column, cell: (point, layer) => (isOnePoint(point.row, layer) ? column.cell(point, layer) : "") };
}

/** What a table has besides, once it holds more than points. */
function shapeColumns({ layers, coordinates }: WriteRequest, taken: string[]): TableColumn[] {
  const nameFor = createNamer(taken);
  const looks = TABLE_LOOK_FIELDS.flatMap((field): TableColumn[] => {
    const byLayer = new Map(layers.map((layer) => [layer, lookColumn(layer.table, field, coordinates)]));
    const cell: TableColumn["cell"] = ({ row }, layer) => (byLayer.get(layer) ? textAt(byLayer.get(layer)!, row) : "");
    return [...byLayer.values()].some(Boolean) ? [{ heading: nameFor(field), type: "attribute", cell }] : [];
  });
  return [...looks, { heading: WKT, type: "geometry", cell: ({ row }, layer) => wktOf(layer, row) }];
}

/** The columns of a CSV or a workbook. A layout's attribute columns take the attributes in their order. */
export function tableColumns(request: WriteRequest): { columns: TableColumn[]; notes: Note[] } {
  const { attributeNames, language, layers, layout } = request;
  const roles = rolesOf(request);
  const own = roles.map((role) => (role === "attribute" || role === "ignore" ? null : fieldColumn(role, request)));
  if (layers.length > 1 && !layout.columns) {
    own.push({ heading: HEADINGS.layer[language], type: "text", cell: (_, layer) => layer.name });
  }

  const hasShapes = !layers.every(({ table }) => isPlainPoints(table));
  const places = roles.filter((role) => role === "attribute").length;
  const ownHeadings = own.flatMap((column) => column?.heading ?? []);
  const { fields, notes } = attributeFields(
    attributeNames.slice(0, places),
    hasShapes ? [...ownHeadings, WKT] : ownHeadings,
  );
  let next = 0;
  const columns = own.map((column, i): TableColumn => {
    if (column) return hasShapes && column.type === "number" ? forPointsOnly(column) : column;
    if (roles[i] === "ignore" || next === fields.length) return { heading: "", type: "text", cell: () => "" };
    const at = next++;
    return { heading: fields[at]!, type: "attribute", cell: (point) => point.attributes[at]! };
  });
  notes.push(...attributesLeftOut(attributeNames.slice(places)), ...photoNotes(layers));
  if (!hasShapes) return { columns, notes };
  columns.push(...shapeColumns(request, [...ownHeadings, ...fields]));
  return { columns, notes: [...notes, ...partialHeightNotes(layers), ...tableLosses(layers)] };
}
