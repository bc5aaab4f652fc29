import { type Field, fieldsOf, textsOf } from "#core/formats/export/fields.ts";
import { geometryAt, kindOf } from "#core/formats/export/geometry.ts";
import { countRows, lookNotes, textNotes } from "#core/formats/export/losses.ts";
import { isMulti } from "#core/formats/export/split-layer.ts";
import { writeUtf8 } from "#core/formats/export/text-output.ts";
import { XML_DECLARATION, xmlTexts } from "#core/formats/export/xml-text.ts";
import type { OutputLayer, Writer } from "#core/formats/writer.ts";
import { textAt } from "#core/survey/text-column.ts";

const OPENING =
  '<gpx version="1.1" creator="Cloud Survey" xmlns="http://www.topografix.com/GPX/1/1" xmlns:cs="urn:cloud-survey:gpx:1">\n';

/** The fields that GPX has an element for, in its schema's order. A track has no time or symbol. */
const WAYPOINT_ELEMENTS = {
  time: "time",
  name: "name",
  comment: "cmt",
  description: "desc",
  symbol: "sym",
  code: "type",
};
const TRACK_ELEMENTS = { name: "name", comment: "cmt", description: "desc", code: "type" };

const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/;
/** What every XML parser takes in a name. */
const NOT_IN_NAME = /[^\w\u0410-\u044f\u0401\u0451\u4e00-\u9fa5]/g;

function holdsInstants({ columns }: Field): boolean {
  for (const column of columns)
    for (const cell of column ? textsOf(column) : []) if (cell && !INSTANT.test(cell)) return false;
  return true;
}

function position(tag: string, { digitsAt, table }: OutputLayer, at: number, content = ""): string {
  const { north, east, height } = digitsAt(at);
  // The schema's longitudes stop short of 180.
  const longitude = Number(east) >= 180 ? (table.east[at]! - 360).toFixed(10) : east;
  return `<${tag} lat="${north}" lon="${longitude}">${height && `<ele>${height}</ele>`}${content}</${tag}>`;
}

/** Points as waypoints, then lines and the outlines of areas as tracks. */
export const write: Writer = async (request) => {
  const { layers, onFeature } = request;
  const { text, notes: textLosses } = xmlTexts();
  const { fields, notes } = fieldsOf(layers, "geographic", ["group"]);

  function describer(elements: Record<string, string>) {
    const own = Object.entries(elements).flatMap(([name, tag]) => {
      const field = fields.find((each) => each.name === name && (name !== "time" || holdsInstants(each)));
      return field ? { field, opening: `<${tag}>`, closing: `</${tag}>` } : [];
    });
    const tags = new Set<string>();
    const extensions = fields
      .filter((field) => !own.some((element) => element.field === field))
      .map((field) => {
        let tag = field.name.replace(NOT_IN_NAME, "_").replace(/^(?=\d|$)/, "_");
        while (tags.has(tag)) tag += "_";
        tags.add(tag);
        return {
          field,
          opening: `<cs:${tag}${tag === field.name ? "" : ` name="${text(field.name)}"`}>`,
          closing: `</cs:${tag}>`,
        };
      });
    return (nth: number, row: number) => {
      const element = ({ field: { columns }, opening, closing }: (typeof own)[number]) => {
        const cell = columns[nth] ? textAt(columns[nth], row) : "";
        return cell && opening + text(cell) + closing;
      };
      const extra = extensions.map(element).join("");
      return own.map(element).join("") + (extra && `<extensions>${extra}</extensions>`);
    };
  }

  function* features(points: boolean) {
    const describe = describer(points ? WAYPOINT_ELEMENTS : TRACK_ELEMENTS);
    for (const [nth, layer] of layers.entries()) {
      for (let row = 0; row < layer.table.count; row++) {
        if ((kindOf(layer.table, row) === "point") !== points) continue;
        const paths = geometryAt(layer.table, row, "asStored").parts.flat();
        if (points) for (const [at] of paths) yield `${position("wpt", layer, at!, describe(nth, row))}\n`;
        else {
          const segments = paths.map(
            (path) => `<trkseg>${path.map((at) => position("trkpt", layer, at)).join("")}</trkseg>`,
          );
          yield `<trk>${describe(nth, row)}${segments.join("")}</trk>\n`;
        }
        onFeature();
      }
    }
  }
  function* pieces() {
    yield XML_DECLARATION + OPENING;
    yield* features(true);
    yield* features(false);
    yield "</gpx>\n";
  }
  await writeUtf8(request, pieces());
  return [
    ...notes,
    ...textLosses(),
    ...countRows(layers, "exportGpxAreas", "warning", (table, row) => kindOf(table, row) === "area"),
    ...countRows(
      layers,
      "exportGpxMultipoints",
      "info",
      (table, row) => kindOf(table, row) === "point" && isMulti(table, row),
    ),
    ...textNotes(layers),
    ...lookNotes(layers, "pictures", "symbols", "colours", "dashes", "weights"),
  ];
};
