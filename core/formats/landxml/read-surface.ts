import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { Tallies } from "#core/formats/vector/tallies.ts";
import type { Element } from "#core/formats/vector/xml.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import { numbersIn, type Setting } from "./read-setting.ts";

/** Takes a surface's points and faces as they are parsed, since there may be millions. */
export class SurfaceDraft {
  private readonly places = new Map<number | string, number>();
  private readonly numbers: number[] = [];
  /** Three ids for each face. */
  private readonly corners: (number | string)[] = [];
  private twice: Element | undefined;

  addPoint(element: Element): void {
    const [north = NaN, east = NaN, height = NaN, ...more] = numbersIn(element.text);
    if (!(Math.abs(north) + Math.abs(east) + Math.abs(height) < 1e11) || more.length > 0) return;
    const id = idOf(element.attributes.id?.trim() ?? "");
    if (this.places.has(id)) this.twice ??= element;
    this.places.set(id, this.numbers.length / 3);
    if (this.numbers.push(north, east, height) > READ_LIMITS.surfacePoints * 3)
      throw new Refusal("landxml.surfaceTooLarge", { limit: READ_LIMITS.surfacePoints });
  }

  /** A face that is marked invisible lies outside the boundary or in a hole. A grid's faces have four corners. */
  addFace({ text, attributes: { i } }: Element): void {
    if (i === "1" || i === "true") return;
    const [a = "", b = "", c = "", d] = text.trim().split(/\s+/).map(idOf);
    this.corners.push(a, b, c);
    if (d !== undefined) this.corners.push(a, c, d);
    if (this.corners.length > READ_LIMITS.surfacePoints * 9)
      throw new Refusal("landxml.surfaceTooLarge", { limit: READ_LIMITS.surfacePoints });
  }

  /** With only the points that its faces use. */
  finish({ scale, heightScale }: Setting, tallies: Tallies, line: number): Tin {
    if (this.twice) throw new Refusal("landxml.pointIdTwice", { id: this.twice.attributes.id ?? "" }, this.twice.line);
    const renumbered = new Int32Array(this.numbers.length / 3).fill(-1);
    const [used, faces]: [number[], number[]] = [[], []];
    for (let at = 0; at < this.corners.length; at += 3) {
      const face = [0, 1, 2].map((nth) => this.places.get(this.corners[at + nth]!));
      if (face.includes(undefined)) tallies.add("landxml.facesUnread", "warning", line);
      else
        for (const point of face as number[])
          faces.push(renumbered[point]! >= 0 ? renumbered[point]! : (renumbered[point] = used.push(point) - 1));
    }
    if (faces.length === 0) throw new Refusal("landxml.noFaces", {}, line);
    const column = (axis: number, factor: number) =>
      Float64Array.from(used, (point) => this.numbers[3 * point + axis]! * factor);
    return {
      north: column(0, scale),
      east: column(1, scale),
      height: column(2, heightScale),
      faces: Uint32Array.from(faces),
    };
  }
}

/** Numbers make a far smaller map than texts do. */
const idOf = (text: string): number | string => (/^\d{1,9}$/.test(text) ? Number(text) : text);
