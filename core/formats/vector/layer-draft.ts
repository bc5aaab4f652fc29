import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, EXACT, type FeatureTable, JOINS, type Shape } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { isIsoDate, isPlainNumber, withNamesAndCodes } from "./columns.ts";
import { freeName } from "./free-name.ts";
import { ARC_MIDDLE, endsWhereItStarts, type Part, STRIDE } from "./geometry.ts";
import type { Tallies } from "./tallies.ts";

const [NEW_PART, NEW_HOLE] = [JOINS.indexOf("newPart"), JOINS.indexOf("newHole")];
/** No grid reaches this far, even in millimetres. Programs write such numbers for "none". */
const LARGEST = 1e15;

const SHAPE_OF_PART = { point: "point", line: "line", ring: "area", hole: "area" } as const;

/** A part with too few vertices for its kind is kept as what it can be. */
function settle(part: Part, followsRing: boolean): Part {
  const { kind, vertices } = part;
  if (kind !== "point" && vertices.length === STRIDE) return { ...part, kind: "point" };
  if (kind === "point" || kind === "line") return part;
  const closed = endsWhereItStarts(vertices) ? vertices : vertices.concat(vertices.slice(0, STRIDE));
  if (closed.length < 4 * STRIDE) return { ...part, kind: "line" };
  return { ...part, kind: followsRing ? kind : "ring", vertices: closed };
}

function isSound({ vertices }: Part): boolean {
  for (let at = 0; at < vertices.length; at += STRIDE)
    if (!(Math.abs(vertices[at]!) < LARGEST && Math.abs(vertices[at + 1]!) < LARGEST)) return false;
  return true;
}

/** Turns a GIS file's records into a layer's features. */
export class LayerDraft {
  private readonly builder = new FeatureTableBuilder([]);
  private readonly taken = new Set<string>();
  private readonly byKey = new Map<string, number>();
  private readonly types: (ColumnType | undefined)[] = [];
  private vertexCount = 0;
  private recordCount = 0;

  constructor(private readonly tallies: Tallies) {}

  get count(): number {
    return this.builder.count;
  }

  /** Returns its place among a record's values. It becomes text if a value turns out not to be of its type. */
  addColumn(name: string, type?: ColumnType): number {
    if (this.types.length === READ_LIMITS.attributeColumns)
      throw new Refusal("tooManyAttributes", { limit: READ_LIMITS.attributeColumns });
    this.types.push(type);
    this.checkSize();
    return this.builder.addColumn(freeName(name || `field${this.types.length}`, this.taken));
  }

  /** For formats whose records bring their own columns. */
  column(name: string, type?: ColumnType, key = name): number {
    let at = this.byKey.get(key);
    if (at === undefined) this.byKey.set(key, (at = this.addColumn(name, type)));
    return at;
  }

  setType(column: number, type: ColumnType | undefined): void {
    this.types[column] = type;
  }

  /** A record of points, lines and areas together becomes a feature of each, with the same values. */
  add(parts: Part[], values: string[], look?: Look, line?: number): void {
    const settled: Part[] = [];
    let hasRing = false;
    for (const part of parts) {
      if (!isSound(part)) return this.skip("badCoordinates", line);
      if (part.vertices.length === 0) continue;
      settled.push(settle(part, hasRing));
      if (part.kind !== "hole" || !hasRing) hasRing = settled.at(-1)!.kind === "ring";
    }
    if (settled.length === 0) return this.skip("noGeometry", line);
    this.recordCount++;

    const before = this.count;
    for (const shape of ["point", "line", "area"] as const) {
      let first: Part | undefined;
      let count = 0;
      for (const part of settled) {
        if (SHAPE_OF_PART[part.kind] !== shape) continue;
        this.addVertices(part, count++ === 0 ? 0 : part.kind === "hole" ? NEW_HOLE : NEW_PART);
        first ??= part;
      }
      const isArc =
        shape === "line" &&
        count === 1 &&
        first!.vertices.length === 3 * STRIDE &&
        first!.vertices[STRIDE + 3] === ARC_MIDDLE;
      if (first) this.end(isArc ? "arc" : shape, values, look);
    }
    if (this.count > before + 1) this.tallies.add("mixedGeometry", "info", line);
  }

  /** `vertices` are the text's anchor, and a spot one letter's height above it. */
  addText(text: string, vertices: number[], values: string[], look?: Look): void {
    const part: Part = { kind: "line", vertices };
    if (!isSound(part)) return this.skip("badCoordinates");
    this.recordCount++;
    this.addVertices(part, 0);
    this.end("text", values, look, text);
  }

  skip(code: string, line?: number): void {
    this.tallies.add(code, "skipped", line, { record: ++this.recordCount });
  }

  finish(): FeatureTable {
    const table = this.builder.finish();
    const attributes = table.attributes.map((column, at) => {
      const type = this.types[at];
      return type && type !== "text" ? { ...column, type } : column;
    });
    return withNamesAndCodes({ ...table, attributes });
  }

  private addVertices({ kind, vertices, isComputed }: Part, firstJoin: number): void {
    const places = isComputed ? COMPUTED : EXACT;
    for (let at = 0; at < vertices.length; at += STRIDE) {
      const height = Math.abs(vertices[at + 2]!) < LARGEST ? vertices[at + 2]! : NaN;
      const join = at === 0 ? firstJoin : kind === "point" ? NEW_PART : vertices[at + 3]!;
      this.builder.addVertex(vertices[at + 1]!, vertices[at]!, height, places, places, places, join);
    }
    this.vertexCount += vertices.length / STRIDE;
  }

  private end(shape: Shape, values: string[], look: Look | undefined, name = ""): void {
    for (let at = 0; at < values.length; at++) {
      const type = values[at] && this.types[at];
      if ((type === "number" && !isPlainNumber(values[at]!)) || (type === "date" && !isIsoDate(values[at]!)))
        this.types[at] = "text";
    }
    this.builder.endFeature(shape, name, "", values, look);
    this.checkSize();
  }

  private checkSize(): void {
    const { rows, vertices, attributeCells } = READ_LIMITS;
    if (this.count > rows) throw new Refusal("tooManyGisFeatures", { limit: rows });
    if (this.vertexCount > vertices) throw new Refusal("tooManyGisVertices", { limit: vertices });
    if (this.count * this.types.length > attributeCells) throw new Refusal("tooManyCells", { limit: attributeCells });
  }
}
