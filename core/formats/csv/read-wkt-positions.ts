import { columnsMeaning, type Heading, namedPairs, readHeading } from "#core/formats/table/headings.ts";
import { detectMarks, NumberReader } from "#core/formats/table/numbers.ts";
import { cellAt } from "#core/formats/table/rows.ts";
import { type Part, STRIDE } from "#core/formats/vector/geometry.ts";
import { parseAngle } from "#core/geodesy/angles.ts";
import { quantile } from "#core/survey/strays.ts";

export interface WktRecord {
  cells: string[];
  parts: Part[];
}

interface Pair {
  north: number;
  east: number;
  inDegrees: boolean;
}

/** Differences that rounding explains. An angle's seconds are seldom finer than hundredths. */
const SAME = { length: 0.002, degrees: 2e-8, seconds: 3e-6 };
/** With no row that gives both, columns this near the geometries are taken to be in their system. */
const NEAR = { length: 100_000, degrees: 1 };

const pointOf = (parts: Part[]) =>
  parts.length === 1 && parts[0]!.vertices.length === STRIDE ? parts[0]!.vertices : undefined;
const hasHeights = ({ vertices }: Part) => vertices.some((value, at) => at % STRIDE === 2 && !Number.isNaN(value));

/** X is east in a GIS and north in a Chinese or Russian grid, so both orders are tried. */
function pairsIn(headings: Heading[]): Pair[] {
  return namedPairs(headings).flatMap(({ by, columns: [first, second] }) => {
    const pair = { north: first, east: second, inDegrees: by === "latitude" };
    return by === "x" ? [{ north: second, east: first, inDegrees: false }, pair] : [pair];
  });
}

/** Our exports open with a name, a point's position again, and a code, headed in the user's language. */
function ownPair(headings: Heading[]): Pair | undefined {
  const has = (at: number, meaning: string) => meaning in (headings[at]?.ranks ?? {});
  const inDegrees = has(1, "latitude") && has(2, "longitude");
  const isOwn = has(0, "name") && has(3, "height") && has(4, "code");
  return isOwn && (inDegrees || (has(1, "north") && has(2, "east"))) ? { north: 1, east: 2, inDegrees } : undefined;
}

/** The columns of coordinates beside a column of geometries. They fill its gaps, and are checked against it. */
export class PositionColumns {
  readonly headings: Heading[];
  readonly isOwnLayout: boolean;
  /** Left out when there are none, or they are in another system than the geometries. */
  readonly pair?: Pair;
  /** -1 when there is none that gives the geometries' heights. */
  readonly heightAt: number = -1;
  /** The columns that the geometries are checked against. */
  private readonly named?: Pair;
  private readonly numbers: NumberReader;

  constructor(headings: string[], sample: WktRecord[]) {
    this.headings = headings.map(readHeading);
    const own = ownPair(this.headings);
    this.isOwnLayout = own !== undefined;
    const pairs = own ? [own] : pairsIn(this.headings);
    const heightAt = own ? 3 : (columnsMeaning(this.headings, "height")[0] ?? -1);
    const columns = [...pairs.flatMap(({ north, east }) => [north, east]), heightAt];
    const cells = sample.flatMap((record) => columns.map((at) => cellAt(record.cells, at)));
    this.numbers = new NumberReader(detectMarks(cells).meanings);

    const [best] = pairs.map((pair) => ({ pair, miss: this.missOf(pair, sample) })).toSorted((a, b) => a.miss - b.miss);
    this.named = best?.pair;
    if (!best || (!own && best.miss > 1)) return;
    this.pair = best.pair;
    const verdicts = sample.flatMap((record) => this.heightDiffers(record, heightAt) ?? []);
    if (own || verdicts.filter(Boolean).length <= verdicts.length / 2) this.heightAt = heightAt;
  }

  /** Gives the record what its geometry lacks, and says what was done or found. */
  complete(record: WktRecord): "wktFromColumns" | "wktHeightFromColumn" | "wktColumnsDisagree" | undefined {
    const { cells, parts } = record;
    const height = this.numbers.read(cellAt(cells, this.heightAt));
    if (parts.every(({ vertices }) => vertices.length === 0)) {
      const position = this.pair && this.positionIn(cells, this.pair);
      if (position) record.parts = [{ kind: "point", vertices: [position.east, position.north, height, 0] }];
      return position && "wktFromColumns";
    }
    const point = pointOf(parts);
    // Beside an area, "height" may well be a building's.
    const isElevation = point !== undefined || this.headings[this.heightAt]?.ranks.height === 0;
    const fills = isElevation && !Number.isNaN(height) && !parts.some(hasHeights);
    for (const { vertices } of fills ? parts : [])
      for (let at = 2; at < vertices.length; at += STRIDE) vertices[at] = height;
    const differs = (this.named && (this.pointMiss(record, this.named) ?? 0) > 1) || this.heightDiffers(record);
    return differs ? "wktColumnsDisagree" : fills ? "wktHeightFromColumn" : undefined;
  }

  /** Whether the record's geometry says all that its columns of coordinates do. */
  isRepeatedBy({ cells, parts }: WktRecord): boolean {
    const columns = [this.pair!.north, this.pair!.east, this.heightAt];
    if (columns.every((at) => cellAt(cells, at) === "")) return true;
    const hasHeight = cellAt(cells, this.heightAt) === "" || this.heightDiffers({ cells, parts }) === false;
    return hasHeight && (this.pointMiss({ cells, parts }, this.pair!) ?? Infinity) <= 1;
  }

  private positionIn(cells: string[], pair: Pair) {
    const roundings: number[] = [];
    const [north, east] = [pair.north, pair.east].map((at) => {
      const cell = cellAt(cells, at);
      const isPacked = this.headings[at]!.angles === "packed";
      const value = isPacked ? NaN : this.numbers.read(cell);
      const isPlain = !Number.isNaN(value);
      roundings.push(isPlain ? this.lastRounding() : SAME.seconds);
      return isPlain || !pair.inDegrees ? value : parseAngle(cell.replace(",", "."), isPacked ? "dd.mmss" : "degrees");
    }) as [number, number];
    return Number.isNaN(north + east) ? undefined : { north, east, roundings };
  }

  /** How far the number last read may be from the one that it was rounded from. */
  private lastRounding(): number {
    return 0.501 * 10 ** -this.numbers.decimals;
  }

  /** Between a single point and its row's columns. Up to 1 is rounding. */
  private pointMiss({ cells, parts }: WktRecord, pair: Pair): number | undefined {
    const point = pointOf(parts);
    const position = point && this.positionIn(cells, pair);
    if (!position) return undefined;
    const [north, east] = position.roundings.map((each) => Math.max(each, pair.inDegrees ? SAME.degrees : SAME.length));
    return Math.max(Math.abs(position.north - point[1]!) / north!, Math.abs(position.east - point[0]!) / east!);
  }

  /** Up to 1 where the columns are in the geometries' system. */
  private missOf(pair: Pair, sample: WktRecord[]): number {
    const misses = sample.flatMap((record) => this.pointMiss(record, pair) ?? []);
    if (misses.length > 0) return misses.reduce((least, miss) => Math.min(least, miss));
    const [east = NaN, north = NaN] = sample.find(({ parts }) => parts[0]?.vertices.length)?.parts[0]!.vertices ?? [];
    const positions = sample.flatMap(({ cells }) => this.positionIn(cells, pair) ?? []);
    if (Number.isNaN(east) || positions.length === 0) return 1;
    const distances = positions.map((each) => Math.hypot(each.east - east, each.north - north));
    const mayBeDegrees = pair.inDegrees || (Math.abs(east) <= 360 && Math.abs(north) <= 90);
    return quantile(distances, 0.5) / (mayBeDegrees ? NEAR.degrees : NEAR.length);
  }

  private heightDiffers({ cells, parts }: WktRecord, at = this.heightAt): boolean | undefined {
    const difference = Math.abs(this.numbers.read(cellAt(cells, at)) - (pointOf(parts)?.[2] ?? NaN));
    return Number.isNaN(difference) ? undefined : difference > Math.max(this.lastRounding(), SAME.length);
  }
}
