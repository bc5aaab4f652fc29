import type { DeclaredUnit } from "#core/formats/reader.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { childOf, type Element, numberOf } from "#core/formats/vector/xml.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Note } from "#core/survey/note.ts";

/** What the rest of a file is read by. */
export interface Setting {
  unit: LengthUnit | undefined;
  /** What the file's lengths and heights are multiplied by, to be in `unit`. */
  scale: number;
  heightScale: number;
  /** The CgPoints, which any position may refer to. */
  named: Map<string, Element>;
}

export interface Place extends Spot {
  /** NaN where there is none. */
  height: number;
}

/** In lower case. No grid counts in the smaller and larger ones, so those are converted. */
const UNITS = new Map<string, [LengthUnit, number]>([
  ...(["meter", "metre", "meters"] as const).map((name): [string, [LengthUnit, number]] => [name, ["metre", 1]]),
  ["millimeter", ["metre", 0.001]],
  ["centimeter", ["metre", 0.01]],
  ["kilometer", ["metre", 1000]],
  ["foot", ["foot", 1]],
  ["feet", ["foot", 1]],
  ["internationalfoot", ["foot", 1]],
  ["ussurveyfoot", ["us-foot", 1]],
  ["inch", ["foot", 1 / 12]],
  ["mile", ["foot", 5280]],
]);

export function unitsOf(root: Element, notes: Note[]): Omit<Setting, "named"> {
  const units = childOf(root, "Units")?.children[0];
  const { linearUnit, elevationUnit } = units?.attributes ?? {};
  if (!linearUnit) {
    notes.push({ code: "landxml.noUnit", level: "warning" });
    return { unit: undefined, scale: 1, heightScale: 1 };
  }
  const [[unit, scale], [heightUnit, heightFactor]] = [linearUnit, elevationUnit ?? linearUnit].map((name) => {
    const known = UNITS.get(name.toLowerCase());
    if (!known) throw new Refusal("landxml.unknownUnit", { unit: name.slice(0, 40) }, units!.line);
    return known;
  }) as [[LengthUnit, number], [LengthUnit, number]];
  // The schema has only one foot for heights.
  const isSameKind = (unit === "metre") === (heightUnit === "metre");
  const heightScale = heightFactor * (isSameKind ? 1 : METRES_PER_UNIT[heightUnit] / METRES_PER_UNIT[unit]);
  if (scale !== 1) notes.push({ code: "landxml.lengthsConverted", level: "info", params: { unit: linearUnit } });
  if (heightScale !== scale)
    notes.push({
      code: "landxml.heightsConverted",
      level: "warning",
      params: { unit: elevationUnit! },
      line: units!.line,
    });
  return { unit, scale, heightScale };
}

/** The file's unit outranks its system's between metres and feet. Between the two feet the user is asked. */
export async function systemOf(
  root: Element,
  unit: LengthUnit | undefined,
): Promise<Stated & { gridUnit?: DeclaredUnit }> {
  const attributes = childOf(root, "CoordinateSystem")?.attributes ?? {};
  const { epsgCode, ogcWktCode, horizontalDatum, name, verticalCoordinateSystemName, verticalDatum } = attributes;
  const code = [epsgCode?.replace(/^(?=\d)/, "EPSG:"), horizontalDatum, name].find((text) =>
    /^EPSG: ?[1-9]\d+$/i.test(text ?? ""),
  );
  const stated = await statedSystem(code, ogcWktCode);
  let { system } = stated;
  if (!system) return { ...stated, gridUnit: unit };
  if (unit && (unit === "metre") !== (system.unit === "metre")) system = withUnit(system, unit);
  const datum = (verticalCoordinateSystemName ?? verticalDatum)?.trim().slice(0, 255);
  if (datum && system.height.kind === "unknown")
    system = {
      ...system,
      height: /ellips/i.test(datum) ? { kind: "ellipsoidal", datum: null } : { kind: "orthometric", datum },
    };
  return { system, gridUnit: unit };
}

export const numbersIn = (text: string): number[] => text.trim().split(/\s+/).map(numberOf);

/** North first. Undefined where there is no such element, or it holds no position. */
export function placeOf(element: Element | undefined, setting: Setting): Place | undefined {
  const { pntRef } = element?.attributes ?? {};
  const own = element?.text.trim() || pntRef === undefined ? element : setting.named.get(pntRef);
  const [north = NaN, east = NaN, height = NaN, ...more] = numbersIn(own?.text ?? "");
  if (!(Math.abs(north) < 1e11 && Math.abs(east) < 1e11) || more.length > 0) return undefined;
  return { north: north * setting.scale, east: east * setting.scale, height: height * setting.heightScale };
}

/** The positions of a PntList2D or a PntList3D below `element`. */
export function listedPlaces(element: Element, { scale, heightScale }: Setting): Place[] {
  const [list, stride] = childOf(element, "PntList3D") ? ["PntList3D", 3] : ["PntList2D", 2];
  const text = childOf(element, list)?.text;
  const numbers = text?.trim() ? numbersIn(text) : [];
  return Array.from({ length: Math.ceil(numbers.length / stride) }, (_, nth) => ({
    north: numbers[nth * stride]! * scale,
    east: (numbers[nth * stride + 1] ?? NaN) * scale,
    height: stride === 3 ? (numbers[nth * stride + 2] ?? NaN) * heightScale : NaN,
  }));
}
