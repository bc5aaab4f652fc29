import type { Design } from "./design.ts";
import { type Element, kindOf, wrapped, turnOf } from "./element.ts";
import type { Bend } from "./plan.ts";
import type { PointNaming } from "./road.ts";

const NAMES = {
  BP: { chinese: "QD", russian: "НТ" },
  EP: { chinese: "ZD", russian: "КТ" },
  TS: { chinese: "ZH", russian: "НПК" },
  SC: { chinese: "HY", russian: "НКК" },
  CS: { chinese: "YH", russian: "ККК" },
  ST: { chinese: "HZ", russian: "КПК" },
  PC: { chinese: "ZY", russian: "НК" },
  PT: { chinese: "YZ", russian: "КК" },
  MC: { chinese: "QZ", russian: "СК" },
  PCC: { chinese: "GQ", russian: "ТС" },
  PRC: { chinese: "GQ", russian: "ТС" },
  SS: { chinese: "GQ", russian: "ТС" },
  PI: { chinese: "JD", russian: "ВУ" },
  EQ: { chinese: "DL", russian: "РП" },
} as const;

export type PointKind = keyof typeof NAMES;

export const pointName = (kind: PointKind, naming: PointNaming): string =>
  naming === "english" ? kind : NAMES[kind][naming];

export interface MainPoint {
  kind: PointKind;
  along: number;
  /** Its abbreviation, with the number of its bend: TS2. */
  name: string;
}

const JOINTS = {
  line: { line: "PI", arc: "PC", spiral: "TS" },
  arc: { line: "PT", arc: "PCC", spiral: "CS" },
  spiral: { line: "ST", arc: "SC", spiral: "SS" },
} as const;

function jointKind(before: Element, after: Element): PointKind | undefined {
  const kind = JOINTS[kindOf(before)][kindOf(after)];
  if (kind === "PCC" && before.curvature * after.curvature < 0) return "PRC";
  const isStraightOn = kind === "PI" && Math.abs(wrapped(after.azimuth - before.azimuth - turnOf(before))) < 1e-5;
  return isStraightOn ? undefined : kind;
}

export function extentOf({ elements }: Bend): [from: number, to: number] {
  return [elements[0]!.along, elements.at(-1)!.along + elements.at(-1)!.length];
}

/** A bend is known by the number in its own name, as JD12 is, or else by its place among the bends. */
export const bendNumber = ({ name }: Bend, at: number): string => /\d[\w.-]*$/.exec(name)?.[0] ?? String(at + 1);

/** The ends, every change of element, the middle of each bend and every equation, in order. */
export function mainPointsOf({ elements, bends, length, chainage, road }: Design): MainPoint[] {
  const numbers = new Map(bends.flatMap((bend, at) => bend.elements.map((element) => [element, bendNumber(bend, at)])));
  const point = (kind: PointKind, along: number, number = ""): MainPoint => ({
    kind,
    along,
    name: pointName(kind, road.lettering.pointNames) + number,
  });
  const joints = elements.slice(1).flatMap((after, at) => {
    const kind = jointKind(elements[at]!, after);
    return kind ? point(kind, after.along, numbers.get(after) ?? numbers.get(elements[at]!)) : [];
  });
  const middles = bends.map((bend, at) => {
    const [from, to] = extentOf(bend);
    return point("MC", (from + to) / 2, bendNumber(bend, at));
  });
  const equations = chainage.stretches.slice(1).map(({ from }) => point("EQ", from));
  return [point("BP", 0), ...joints, ...middles, ...equations, point("EP", length)].sort((a, b) => a.along - b.along);
}
