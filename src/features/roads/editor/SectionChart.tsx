import { useToken } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import type { Design } from "#core/survey/road/design.ts";
import { type Across, clippedTo, type CrossSection, crossSectionAt } from "#core/survey/road/earthwork.ts";
import { elevationAt } from "#core/survey/road/profile.ts";
import { edgeOf, type Section, sectionAt, slopeRiseAt } from "#core/survey/road/sections.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import { useCursor, useView } from "#src/features/roads/view.ts";
import { FAULT_COLOUR, GROUND_COLOUR } from "#src/map/road/paint-road.ts";
import { ChartFrame, pathThrough, rangeOf, scaleOf, type Size } from "#src/ui/chart.tsx";
import { useMemo } from "react";

const MARGIN = 14;

interface Props {
  design: Design;
  section: Section;
  cursor: number;
  size: Size;
  /** Where a ground is chosen. */
  earth?: CrossSection;
}

/** Looking ahead. Heights are stretched to fill the room, so the slopes are written on it. */
function Drawing({ design, section, cursor, earth, size: { width, height } }: Props) {
  const { t } = useTranslation();
  const [accent, ink] = useToken("colors", ["accent.solid", "fg"]);
  const pin = useView((view) => (view.pin && Math.abs(view.pin.along - cursor) < 0.001 ? view.pin : null));
  const corners = [
    ...section.left
      .slice(1)
      .map(({ out, rise }) => [-out, rise] as const)
      .reverse(),
    ...section.right.map(({ out, rise }) => [out, rise] as const),
  ];
  const [first, last] = [corners[0]![0], corners.at(-1)![0]];
  const beyond = Math.max(last - first, 1) * 0.14;
  const slopes = (earth?.formation ? [] : [first - beyond, last + beyond]).flatMap((offset) =>
    (["fill", "cut"] as const).flatMap((kind) => {
      const { out, rise } = edgeOf(section, offset);
      const end = slopeRiseAt(section, offset, kind);
      return end === null
        ? []
        : {
            kind,
            offset,
            ends: [
              [Math.sign(offset) * out, rise],
              [offset, end],
            ] as const,
          };
    }),
  );
  const elevation = elevationAt(design.profile, cursor);
  const marked =
    pin && pin.height !== null && elevation !== null ? ([pin.offset, pin.height - elevation] as const) : null;
  const above = (line: Across[]) => line.map(([offset, level]) => [offset, level - (elevation ?? NaN)] as const);
  const formation = above(earth?.formation ?? []);
  const [left, right] = [(formation[0]?.[0] ?? first) - beyond, (formation.at(-1)?.[0] ?? last) + beyond];
  const ground = above(earth ? clippedTo(earth.ground, left, right) : []);
  const all = [...corners, ...formation, ...ground, ...slopes.flatMap(({ ends }) => ends), ...(marked ? [marked] : [])];
  const across = rangeOf(
    all.map(([offset]) => offset),
    1,
  );
  const x = scaleOf(across, [MARGIN, width - MARGIN]);
  const y = scaleOf(
    rangeOf(
      all.map(([, rise]) => rise),
      (across[1] - across[0]) / 20,
    ),
    [height - 24, 18],
  );
  const pixels = (points: readonly (readonly [number, number])[]) =>
    pathThrough(points.map(([offset, rise]) => [x(offset), y(rise)]));
  let written = -Infinity;
  return (
    <svg role="img" aria-label={t("roads.crossSection")} width={width} height={height} fill="none">
      <path d={`M${x(0)} 4V${height - 20}`} stroke={accent} strokeDasharray="8 3 2 3" />
      {slopes.map(({ kind, offset, ends }) => (
        <g key={`${kind} ${offset}`}>
          <path d={pixels(ends)} stroke="currentColor" strokeDasharray="4 3" />
          {offset > 0 && (
            <text
              x={x(offset) - 14}
              y={y(ends[1][1]) + (kind === "cut" ? 0 : 4)}
              textAnchor="end"
            >{`1:${typedAs(section[kind]!, 2)}`}</text>
          )}
        </g>
      ))}
      <path data-ground d={pixels(ground)} stroke={GROUND_COLOUR} strokeWidth="1.5" />
      <path d={pixels(formation)} stroke={ink} />
      <path
        data-section
        d={pixels(corners)}
        stroke={design.sections.isWhole ? ink : FAULT_COLOUR}
        strokeWidth="2"
        strokeLinejoin="round"
      />
      {corners.slice(1).map(([offset, rise], at) => {
        const [before, riseBefore] = corners[at]!;
        const slope = ((rise - riseBefore) / (offset - before)) * (offset <= 0 ? -100 : 100);
        return (
          x(offset) - x(before) > 44 && (
            <text
              key={at}
              x={x((offset + before) / 2)}
              y={y(Math.max(rise, riseBefore)) - 6}
              textAnchor="middle"
            >{`${slope > 0 ? "+" : ""}${slope.toFixed(2)}%`}</text>
          )
        );
      })}
      {corners.map(([offset, rise], at) => {
        const hasRoom = x(offset) - written > 36 && (at === corners.length - 1 || x(last) - x(offset) > 36);
        if (hasRoom) written = x(offset);
        return (
          <g key={at}>
            <circle cx={x(offset)} cy={y(rise)} r="2" fill={ink} />
            {hasRoom && (
              <text x={Math.min(Math.max(x(offset), 18), width - 18)} y={height - 6} textAnchor="middle">
                {typedAs(offset, 3)}
              </text>
            )}
          </g>
        );
      })}
      {marked && (
        <path
          transform={`translate(${x(marked[0])} ${y(marked[1])})`}
          d="M-6 0H6M0-6V6"
          stroke={accent}
          strokeWidth="2"
        />
      )}
    </svg>
  );
}

export function SectionChart({ design, ground, depth }: { design: Design; ground?: Tin; depth: number }) {
  const { t } = useTranslation();
  const cursor = useCursor(design.length);
  const section = sectionAt(design.sections, cursor);
  const name = section && design.road.templates[section.row]!.name;
  const earth = useMemo(
    () => (ground && !design.blocked ? crossSectionAt(design, ground, cursor, depth) : undefined),
    [design, ground, cursor, depth],
  );
  const areas =
    earth?.formation &&
    `${t("roads.earthwork.areas", { cut: earth.cutArea.toFixed(2), fill: earth.fillArea.toFixed(2) })} ${t(`units.symbol.${design.unit}`)}²`;
  const reading = [!design.blocked && design.chainage.textAt(cursor), name, areas].filter(Boolean).join(" · ");
  return (
    <ChartFrame
      title={t("roads.crossSection")}
      reading={reading}
      flex="0 0 clamp(130px, 34%, 440px)"
      borderStartWidth="1px"
    >
      {(size) =>
        section ? (
          <Drawing design={design} section={section} cursor={cursor} size={size} earth={earth} />
        ) : (
          <p
            style={{
              display: "grid",
              placeContent: "center",
              height: "100%",
              padding: "0 12px 20px",
              textAlign: "center",
            }}
          >
            {t("roads.noSection")}
          </p>
        )
      }
    </ChartFrame>
  );
}
