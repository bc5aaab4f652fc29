import type { VectorReader } from "#core/formats/vector-reader.ts";
import { type Part, STRIDE } from "#core/formats/vector/geometry.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { putOwn, putTimes } from "#core/formats/vector/values.ts";
import { childOf, type Element, numberOf, readXml, textIn } from "#core/formats/vector/xml.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { Look } from "#core/survey/look.ts";

const COLUMNS = new Map([
  ["type", "code"],
  ["desc", "description"],
  ["cmt", "comment"],
  ["sym", "symbol"],
  ["src", "source"],
]);
const NUMERIC = /^(?:number|sat|[hvp]dop|magvar|geoidheight|ageofdgpsdata|dgpsid|speed|course)$/;
/** Garmin's names for a track's colour. */
const COLOURS = new Map([
  ["Black", "ink"],
  ["Red", "#ff0000"],
  ["Green", "#00ff00"],
  ["Blue", "#0000ff"],
  ["Yellow", "#ffff00"],
  ["Magenta", "#ff00ff"],
  ["Cyan", "#00ffff"],
  ["DarkRed", "#8b0000"],
  ["DarkGreen", "#006400"],
  ["DarkBlue", "#00008b"],
  ["DarkMagenta", "#8b008b"],
  ["DarkCyan", "#008b8b"],
]);

const leavesOf = (element: Element): Element[] =>
  element.children.flatMap((child) => (child.children.length > 0 ? leavesOf(child) : child));
const positionOf = (point: Element) => [
  numberOf(point.attributes.lon),
  numberOf(point.attributes.lat),
  numberOf(textIn(point, "ele")),
  0,
];

function valuesOf(draft: LayerDraft, element: Element): string[] {
  const values: string[] = [];
  for (const { name, text, attributes, children } of element.children) {
    if (name === "link") putOwn(draft, values, name, attributes.href ?? "");
    else if (children.length === 0 && name !== "ele" && name !== "extensions" && text.trim())
      putOwn(
        draft,
        values,
        COLUMNS.get(name) ?? name,
        text.trim(),
        name === "time" ? "date" : NUMERIC.test(name) ? "number" : undefined,
      );
  }
  const extensions = childOf(element, "extensions");
  for (const { name, text, attributes } of extensions ? leavesOf(extensions) : [])
    if (attributes.name !== undefined || text.trim())
      putOwn(draft, values, attributes.name ?? name, attributes.name === undefined ? text.trim() : text);
  return values;
}

function lookOf(element: Element): Look | undefined {
  const extensions = childOf(element, "extensions");
  const written =
    extensions &&
    leavesOf(extensions)
      .find(({ name }) => name === "DisplayColor" || name === "color")
      ?.text.trim();
  const colour =
    written && (COLOURS.get(written) ?? /^#?([\da-f]{6})$/i.exec(written)?.[1]?.toLowerCase().replace(/^/, "#"));
  return colour ? { colour } : undefined;
}

/** One layer. A route's named points are points too, since they are waypoints in all but place. */
export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  let [parts, vertices, times]: [Part[], number[], string[]] = [[], [], []];
  const addPoint = (point: Element) =>
    draft.add([{ kind: "point", vertices: positionOf(point) }], valuesOf(draft, point), lookOf(point), point.line);

  function onClose(element: Element): boolean {
    const { name, line } = element;
    if (name === "wpt") addPoint(element);
    else if (name === "trkpt" || name === "rtept") {
      const position = positionOf(element);
      if (!Number.isFinite(position[0]! + position[1]!)) tallies.add("badTrackPoints", "warning", line);
      else {
        vertices.push(...position);
        times.push(textIn(element, "time"));
        if (name === "rtept" && textIn(element, "name")) addPoint(element);
      }
    } else if (name === "trkseg" || name === "trk" || name === "rte") {
      // A segment of one point stays part of its track, as a line of no length.
      if (vertices.length === STRIDE && parts.length > 0) {
        vertices.push(...vertices);
        times.push(times.at(-1)!);
      }
      parts.push({ kind: "line", vertices });
      vertices = [];
      if (name === "trkseg") return true;
      const values = valuesOf(draft, element);
      putTimes(draft, values, times);
      draft.add(parts, values, lookOf(element), line);
      [parts, times] = [[], []];
    } else return false;
    return true;
  }

  const { encoding, notes } = await readXml({
    source,
    encoding: settings.encoding,
    format: "GPX",
    roots: ["gpx"],
    onClose,
    onProgress,
  });
  return { settings: { encoding }, layers: [{ table: draft.finish(), system: WGS84 }], ...tallies.report(notes) };
};
