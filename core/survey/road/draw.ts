import type { Spot } from "#core/survey/arcs.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, type FeatureTable, JOINS } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Design } from "./design.ts";
import { beside, type Element, endOf, kindOf, piecesOf, poseAlong, poseOn } from "./element.ts";
import { mainPointsOf } from "./main-points.ts";
import { elevationAt } from "./profile.ts";
import { sectionAt, SIDES } from "./sections.ts";

const [NEW_PART, ARC_MIDDLE] = [JOINS.indexOf("newPart"), JOINS.indexOf("arcMiddle")];

/** The groups become a drawing's layers. */
const LOOKS = {
  centre: { group: "ROAD-CENTRE", weight: 0.5 },
  spatial: { group: "ROAD-3D", weight: 0.13 },
  edge: { group: "ROAD-EDGE", weight: 0.18 },
  tick: { group: "ROAD-STATION", weight: 0.18 },
  label: { group: "ROAD-STATION", baseline: "middle" },
  turnedLabel: { group: "ROAD-STATION", baseline: "middle", align: "right" },
  main: { group: "ROAD-POINT" },
  corner: { group: "ROAD-TANGENT", weight: 0.13, dashes: [4, 2] },
} satisfies Record<string, Look>;

/** In the road's unit: how far a spiral's arcs may stray from it. */
const SPIRAL_TOLERANCE = 0.00005;

/** As arcs of less than a whole turn. An arc through three points of a clothoid strays by rate × length³ / 125. */
export function arcsOf(element: Element): Element[] {
  const rate = Math.abs(element.endCurvature - element.curvature) / element.length;
  const longest = Math.max(Math.cbrt((125 * SPIRAL_TOLERANCE) / rate), element.length / 200);
  return piecesOf(element, longest, kindOf(element) === "arc" ? 1.9 * Math.PI : 0.5);
}

export interface Ticking {
  /** Between ticks, in the road's unit. Every fifth is labelled. */
  interval?: number;
  /** 1000 for 1:1000. It sizes ticks and letters. */
  scale?: number;
  /** Also the centre line with its heights, as short chords, since a true arc is flat. */
  spatial?: boolean;
}

export const usualInterval = ({ unit }: Pick<Design, "unit">): number => (unit === "metre" ? 20 : 100);
const MOST_TICKS = 20_000;

const add = (builder: FeatureTableBuilder, { north, east }: Spot, join = 0, height = NaN) =>
  builder.addVertex(north, east, height, COMPUTED, COMPUTED, COMPUTED, join);
const stationAt = ({ chainage }: Design, along: number) => chainage.textAt(along, { decimalPoint: true });

function drawCorners(builder: FeatureTableBuilder, design: Design): void {
  const { corners, elements } = design;
  if (corners.length > 2 || (corners.length === 2 && design.blocked)) {
    for (const corner of corners) add(builder, corner);
    builder.endFeature("line", "", "", [], LOOKS.corner);
  }
  if (design.blocked) {
    // Nothing is drawn that could be taken for the road, only where its table says that it is.
    for (const { north, east, name = "" } of corners.length > 0
      ? corners
      : (elements as (Spot & { name?: string })[])) {
      add(builder, { north, east });
      builder.endFeature("point", name, "", [], LOOKS.corner);
    }
  }
}

function drawElements(builder: FeatureTableBuilder, design: Design): void {
  for (const element of design.elements) {
    const kind = kindOf(element);
    const arcs = kind === "line" ? [element] : arcsOf(element);
    add(builder, element);
    for (const arc of arcs) {
      if (kind !== "line") add(builder, poseOn(arc, arc.length / 2), ARC_MIDDLE);
      add(builder, endOf(arc));
    }
    const radii = [...new Set([element.curvature, element.endCurvature])].map((bent) =>
      bent ? Math.abs(1 / bent).toFixed(3) : "INF",
    );
    const values = [
      stationAt(design, element.along),
      element.length.toFixed(3),
      kind === "line" ? "" : radii.join(" / "),
    ];
    builder.endFeature(kind === "arc" && arcs.length === 1 ? "arc" : "line", "", kind, values, LOOKS.centre);
  }
}

/** The edges and, if `spatial`, the centre line with its heights. */
function drawChords(builder: FeatureTableBuilder, design: Design, spatial: boolean): void {
  const { elements, sections, length, profile } = design;

  /** One line through the stops, broken where `spotAt` gives nothing. */
  function trace(
    code: string,
    look: Look,
    stops: number[],
    spotAt: (along: number) => (Spot & { height?: number }) | null,
  ) {
    const spots = [...new Set([...stops.filter((along) => along >= 0 && along < length), length])]
      .sort((a, b) => a - b)
      .map(spotAt);
    let count = 0;
    for (const [at, spot] of spots.entries()) {
      if (spot && (spots[at - 1] ?? spots[at + 1]))
        add(builder, spot, count++ > 0 && !spots[at - 1] ? NEW_PART : 0, spot.height);
    }
    if (count > 0) builder.endFeature("line", "", code, [], look);
  }
  const stepsOf = (longest: number) =>
    elements
      .flatMap((element) => piecesOf(element, Math.max(longest, length / 20_000), 0.02))
      .map(({ along }) => along);

  const changes = [...sections.widening, ...sections.templates].flatMap(({ along }) => [
    along - 0.001,
    along,
    along + 0.001,
  ]);
  for (const side of sections.isWhole && sections.templates.length > 0 ? SIDES : []) {
    trace(side, LOOKS.edge, [...stepsOf(20), ...changes], (along) => {
      const out = sectionAt(sections, along)?.[side].at(-1)!.out;
      return out ? beside(poseAlong(elements, along), side === "left" ? -out : out) : null;
    });
  }
  if (spatial) {
    trace("3D", LOOKS.spatial, [...stepsOf(2), ...profile.vertices.flatMap(({ from, to }) => [from, to])], (along) => {
      const height = elevationAt(profile, along);
      return height === null ? null : { ...poseAlong(elements, along), height };
    });
  }
}

function drawTicks(builder: FeatureTableBuilder, design: Design, interval: number, scale: number): void {
  const { elements, chainage, length } = design;
  const millimetre = scale / 1000 / METRES_PER_UNIT[design.unit];
  const spacing = interval * Math.ceil(length / interval / MOST_TICKS);
  for (const { value, stretch, along } of chainage.multiples(spacing)) {
    const pose = poseAlong(elements, along);
    const isLabelled = Math.round(value / spacing) % 5 === 0;
    const text = chainage.write(chainage.stationIn(stretch - 1, along), { trimmed: true, decimalPoint: true });
    for (const hand of [-1, 1]) add(builder, beside(pose, hand * (isLabelled ? 2 : 1) * millimetre));
    builder.endFeature("line", "", "", [text], LOOKS.tick);
    if (!isLabelled) continue;
    // It runs across the road, and is never upside down.
    const isUpright = Math.cos(pose.azimuth) >= 0;
    for (const ahead of [0, isUpright ? 2 : -2]) add(builder, beside(pose, 3 * millimetre, ahead * millimetre));
    builder.endFeature("text", text, "", [], isUpright ? LOOKS.label : LOOKS.turnedLabel);
  }
}

function drawMainPoints(builder: FeatureTableBuilder, design: Design): void {
  const { elements, profile } = design;
  for (const { name, along } of mainPointsOf(design)) {
    add(builder, poseAlong(elements, along), 0, elevationAt(profile, along) ?? NaN);
    builder.endFeature("point", `${name} ${stationAt(design, along)}`, "", [stationAt(design, along)], LOOKS.main);
  }
}

/** A road as features: its elements with true arcs, its edges, station ticks and main points. */
export function drawRoad(
  design: Design,
  { interval = usualInterval(design), scale = 1000, spatial = false }: Ticking = {},
): FeatureTable {
  const builder = new FeatureTableBuilder(["Station", "Length", "Radius"]);
  drawCorners(builder, design);
  if (design.blocked) return builder.finish();
  drawElements(builder, design);
  drawChords(builder, design, spatial);
  drawTicks(builder, design, interval, scale);
  drawMainPoints(builder, design);
  return builder.finish();
}
