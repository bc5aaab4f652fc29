import { Refusal } from "#core/geodesy/refusal.ts";
import type { Column } from "#core/survey/columns.ts";
import type { Feature, Vertex } from "#core/survey/features.ts";
import type { LayerSetup } from "#core/survey/layer.ts";
import { isSameGeometry, valueOf } from "./merge.ts";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DATE = /^(\d{4})-(\d\d)-(\d\d)([T ]([01]\d|2[0-3]):[0-5]\d(:[0-6]\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;

/** As much of a user's text as a message repeats. */
export const quoted = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

function isDate(value: string): boolean {
  const [, year, month, day] = DATE.exec(value) ?? [];
  return new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCMonth() === Number(month) - 1;
}

/** An empty cell fits any column, and any text may name a photo. */
export function fitsColumn(value: string, { type, choices }: Column): boolean {
  if (value === "" || type === "text" || type === "photo") return true;
  if (type === "number") return NUMBER.test(value) && Number.isFinite(Number(value));
  if (type === "date") return isDate(value);
  return choices?.includes(value) ?? false;
}

function partsOf(vertices: Vertex[]): Vertex[][] {
  const parts: Vertex[][] = [];
  for (const vertex of vertices) {
    if (parts.length === 0 || vertex.join === "newPart" || vertex.join === "newHole") parts.push([]);
    parts.at(-1)!.push(vertex);
  }
  return parts;
}

const isMiddle = (vertex: Vertex | undefined) => vertex?.join === "arcMiddle";

/** The code of the note that says what is wrong, or null. */
function geometryFault({ shape, vertices }: Feature): string | null {
  if (vertices.length === 0) return "featureTooFewVertices";
  if (vertices.some(({ join }, at) => join === "newHole" && (shape !== "area" || at === 0))) return "featureShapeWrong";
  if (shape === "point" || shape === "text") {
    return vertices.some(isMiddle) || (shape === "text" && vertices.length > 2) ? "featureShapeWrong" : null;
  }
  for (const part of partsOf(vertices)) {
    const [first, last] = [part[0]!, part.at(-1)!];
    const isBroken = isMiddle(first) || isMiddle(last) || part.some((at, i) => isMiddle(at) && isMiddle(part[i + 1]));
    if (isBroken || (shape === "arc" && !part.some(isMiddle))) return "featureArcBroken";
    if (part.length < (shape === "line" ? 2 : 3)) return "featureTooFewVertices";
    if (shape !== "area") continue;
    if (first.north !== last.north || first.east !== last.east) return "featureRingOpen";
    if (part.length < 4) return "featureTooFewVertices";
  }
  return null;
}

const UNFIT: Partial<Record<Column["type"], string>> = { number: "valueNotNumber", date: "valueNotDate" };

/**
 * The check of a feature as it is stored. It throws a `Refusal`. What a feature still has from its file, as `originalOf`
 * gives it, is let through: a file's flaw must not lock the feature's other fields, or keep its deletion from being undone.
 */
export function featureChecker(
  { columns, dropped }: LayerSetup,
  coordinates: "grid" | "geographic",
  originalOf: (id: number) => Feature | undefined = () => undefined,
) {
  const [byKey, hidden] = [new Map(columns?.map((column) => [column.key, column])), new Set(dropped)];
  const isOff = ({ north, east }: Vertex) => Math.abs(north) > 90 || Math.abs(east) > 360;

  return (checked: Feature): void => {
    const feature = quoted(checked.name) || `#${checked.id}`;
    const fault =
      coordinates === "geographic" && checked.vertices.some(isOff) ? "featureOffEarth" : geometryFault(checked);
    const isOriginal = (test: (original: Feature) => boolean) => {
      const original = originalOf(checked.id);
      return original !== undefined && test(original);
    };
    if (fault && !isOriginal((original) => isSameGeometry(original, checked))) throw new Refusal(fault, { feature });
    if (!columns) return;
    for (const [key, value] of Object.entries(checked.attributes)) {
      const column = byKey.get(key);
      if (!column && value !== "" && !hidden.has(key)) throw new Refusal("columnNotInLayer", { column: quoted(key) });
      if (!column || fitsColumn(value, column) || isOriginal((original) => valueOf(original, key) === value)) continue;
      throw new Refusal(UNFIT[column.type] ?? "valueNotChoice", { feature, column: column.name, value: quoted(value) });
    }
  };
}

export function checkEditSize(given: number, limit: number): void {
  if (given > limit) throw new Refusal("editTooLarge", { given, limit });
}
