import { chakra, useToken } from "@chakra-ui/react";
import { type KeyboardEvent, memo, type PointerEvent, useMemo, useState, type WheelEvent } from "react";
import { useTranslation } from "react-i18next";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import type { Design } from "#core/survey/road/design.ts";
import { usualInterval } from "#core/survey/road/draw.ts";
import { kindOf, poseAlong } from "#core/survey/road/element.ts";
import { elevationAt, sketchedElevation } from "#core/survey/road/profile.ts";
import { levelerOf, type Tin } from "#core/survey/surface/tin.ts";
import { useReveal } from "#src/features/roads/placing.ts";
import { moveCursor, useCursor, useView } from "#src/features/roads/view.ts";
import { roundStep } from "#core/survey/digits.ts";
import { ELEMENT_COLOURS, FAULT_COLOUR, GROUND_COLOUR } from "#src/map/road/paint-road.ts";
import { ChartFrame, pathThrough, rangeOf, scaleOf, type Size, ticksOf } from "#src/ui/chart.tsx";

const [LEFT, RIGHT, TOP, BOTTOM] = [48, 14, 12, 28];
type Span = [from: number, to: number];

function layoutOf(
  { profile, elements, blocked }: Design,
  [from, to]: Span,
  { width, height }: Size,
  tin: Tin | undefined,
) {
  const x = scaleOf([from, to], [LEFT, width - RIGHT]);
  const steps = Array.from(
    { length: Math.ceil(width / 2) + 1 },
    (_, nth) => from + ((to - from) * nth) / Math.ceil(width / 2),
  );
  const vertices = profile.vertices.filter(({ along }) => along >= from && along <= to);
  const stops = [...steps, ...vertices.map(({ along }) => along)].sort((a, b) => a - b);
  const line = stops.map((along) => [along, sketchedElevation(profile, along)] as const);
  const levelAt = tin && !blocked && levelerOf(tin);
  const ground = levelAt ? steps.map((along) => [along, levelAt(poseAlong(elements, along))] as const) : [];
  const range = rangeOf(
    [...[...line, ...ground].map(([, elevation]) => elevation), ...vertices.map(({ elevation }) => elevation)],
    1,
  );
  return { x, y: scaleOf(range, [height - BOTTOM - 6, TOP]), range, line, ground, vertices, from, to, width, height };
}

type Layout = ReturnType<typeof layoutOf>;

/** All but the cursor, which moves far more often. */
const Drawing = memo(function Drawing({ design, layout }: { design: Design; layout: Layout }) {
  const { t } = useTranslation();
  const [grid, ink, paper] = useToken("colors", ["border.muted", "fg", "bg.panel"]);
  const { profile, chainage, elements } = design;
  const { x, y, range, line, ground, vertices, from, to, width, height } = layout;
  const [floor, hasProfile] = [height - BOTTOM, profile.vertices.length > 1];
  const within = (along: number) => x(Math.min(Math.max(along, from), to));
  const band = (kind: string) =>
    elements
      .flatMap((each) =>
        kindOf(each) === kind && each.along < to && each.along + each.length > from
          ? `M${within(each.along)} ${floor + 3}H${within(each.along + each.length)}`
          : [],
      )
      .join("");
  const grades = profile.vertices.slice(1).flatMap((next, at) => {
    const [start, end] = [within(profile.vertices[at]!.along), within(next.along)];
    const middle = (start + end) / 2;
    return end - start > 70
      ? { middle, top: y(next.elevation + next.gradeIn * (x.back(middle) - next.along)), grade: next.gradeIn }
      : [];
  });
  return (
    <>
      {hasProfile &&
        ticksOf(range, (height - BOTTOM) / 45).map((value) => (
          <g key={value}>
            <path d={`M${LEFT} ${y(value)}H${width - RIGHT}`} stroke={grid} />
            <text x={LEFT - 6} y={y(value) + 4} textAnchor="end">
              {value}
            </text>
          </g>
        ))}
      {Array.from(chainage.multiples(roundStep(((to - from) * 200) / width), from, to), ({ along, value, stretch }) => (
        <g key={`${stretch} ${value}`}>
          <path d={`M${x(along)} ${TOP}V${floor}`} stroke={grid} />
          {x(along) < width - 30 && (
            <text x={x(along)} y={height - 6} textAnchor="middle">
              {chainage.write({ value }, { trimmed: true })}
            </text>
          )}
        </g>
      ))}
      {chainage.stretches
        .slice(1)
        .map(
          ({ from: along }, at) =>
            along > from &&
            along < to && (
              <path key={at} d={`M${x(along)} ${TOP}V${floor + 6}`} stroke="currentColor" strokeDasharray="2 3" />
            ),
        )}
      {Object.entries(ELEMENT_COLOURS).map(([kind, colour]) => (
        <path key={kind} d={band(kind)} stroke={colour} strokeWidth="4">
          <title>{t(`roads.word.${kind}`)}</title>
        </path>
      ))}
      <svg x={LEFT} width={width - LEFT - RIGHT} height={floor} viewBox={`${LEFT} 0 ${width - LEFT - RIGHT} ${floor}`}>
        {profile.voids.map(([start, end], at) => (
          <rect
            key={at}
            x={within(start)}
            width={within(end) - within(start)}
            y={TOP}
            height={floor - TOP}
            fill={FAULT_COLOUR}
            opacity="0.15"
          />
        ))}
        <path
          d={pathThrough(profile.vertices.map(({ along, elevation }) => [x(along), y(elevation)]))}
          stroke="currentColor"
          strokeDasharray="4 3"
        />
        <path
          data-ground
          d={pathThrough(ground.map(([along, level]) => [x(along), y(level)]))}
          stroke={GROUND_COLOUR}
          strokeWidth="1.5"
        />
        <path
          data-profile
          d={pathThrough(line.map(([along, elevation]) => [x(along), y(elevation)]))}
          stroke={profile.isWhole ? ink : FAULT_COLOUR}
          strokeWidth="2"
        />
      </svg>
      {vertices.length < width / 8 &&
        vertices.map(({ row, along, elevation }) => (
          <circle key={row} cx={x(along)} cy={y(elevation)} r="2.5" fill={paper} stroke="currentColor" />
        ))}
      {grades.map(({ middle, top, grade }) => (
        <text key={middle} x={middle} y={top < TOP + 18 ? top + 20 : top - 9} textAnchor="middle">
          {`${grade > 0 ? "+" : ""}${(grade * 100).toFixed(2)}%`}
        </text>
      ))}
      {!hasProfile && (
        <text x={width / 2} y={floor / 2 + 4} textAnchor="middle">
          {t("roads.noProfile")}
        </text>
      )}
    </>
  );
});

function Chart({ design, size, cursor, ground }: { design: Design; size: Size; cursor: number; ground?: Tin }) {
  const { t } = useTranslation();
  const [accent] = useToken("colors", "accent.solid");
  const reveal = useReveal(design.road.system);
  const { length, chainage, profile, elements, blocked } = design;
  const [zoomed, setZoomed] = useState<Span | null>(null);
  const marked = useView(({ focus }) => (focus?.table === "profile" ? focus.row : -1));
  // The map and the tables may take the cursor out of a view that was zoomed in.
  const isKept = zoomed !== null && zoomed[1] <= length && cursor >= zoomed[0] && cursor <= zoomed[1];
  const [from, to] = isKept ? zoomed : [0, length];
  const layout = useMemo(() => layoutOf(design, [from, to], size, ground), [design, from, to, size, ground]);
  const { x, y } = layout;

  const alongAt = ({ clientX, currentTarget }: PointerEvent | WheelEvent) =>
    Math.min(Math.max(x.back(clientX - currentTarget.getBoundingClientRect().left), from), to);
  function zoom(event: WheelEvent) {
    const [at, factor] = [alongAt(event), Math.max(1.002 ** event.deltaY, 10 / (to - from))];
    setZoomed([Math.max(at - (at - from) * factor, 0), Math.min(at + (to - at) * factor, length)]);
    moveCursor(at);
  }
  function step(event: KeyboardEvent) {
    const by = { ArrowRight: 1, ArrowLeft: -1, End: Infinity, Home: -Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    const interval = event.shiftKey ? 1 : usualInterval(design);
    const near = [...chainage.multiples(interval, cursor - 2 * interval, cursor + 2 * interval)].map(
      ({ along }) => along,
    );
    const next =
      by === 1
        ? near.find((along) => along > cursor + 1e-6)
        : by === -1
          ? near.findLast((along) => along < cursor - 1e-6)
          : undefined;
    moveCursor(next ?? (by > 0 ? length : 0));
  }
  const [level, vertex] = [sketchedElevation(profile, cursor), layout.vertices.find(({ row }) => row === marked)];
  return (
    <chakra.svg
      role="slider"
      tabIndex={0}
      aria-label={t("roads.cursor")}
      aria-valuemin={0}
      aria-valuemax={length}
      aria-valuenow={cursor}
      aria-valuetext={chainage.textAt(cursor)}
      style={size}
      fill="none"
      cursor="crosshair"
      touchAction="pan-y"
      focusVisibleRing="inside"
      onPointerMove={(event) => moveCursor(alongAt(event))}
      onPointerDown={(event) => {
        moveCursor(alongAt(event));
        if (!blocked) reveal(poseAlong(elements, alongAt(event)));
      }}
      onWheel={zoom}
      onDoubleClick={() => setZoomed(null)}
      onKeyDown={step}
    >
      <Drawing design={design} layout={layout} />
      {vertex && <circle cx={x(vertex.along)} cy={y(vertex.elevation)} r="6" stroke={accent} strokeWidth="1.5" />}
      <path d={`M${x(cursor)} ${TOP - 6}V${size.height - BOTTOM + 6}`} stroke={accent} strokeWidth="1.5" />
      {!Number.isNaN(level) && <circle cx={x(cursor)} cy={y(level)} r="3.5" fill={accent} />}
    </chakra.svg>
  );
}

export function ProfileChart({ design, ground }: { design: Design; ground?: Tin }) {
  const { t } = useTranslation();
  const { length, chainage, profile, elements, blocked } = design;
  const cursor = useCursor(length);
  const [pose, elevation] = [blocked ? null : poseAlong(elements, cursor), elevationAt(profile, cursor)];
  const values = pose && { north: pose.north, east: pose.east, ...(elevation !== null && { height: elevation }) };
  const reading = values
    ? [
        chainage.textAt(cursor),
        ...Object.entries(values).map(([axis, value]) => `${t(`units.short.${axis}`)} ${lengthDigits(value)}`),
      ]
    : [];
  return (
    <ChartFrame title={t("roads.sheet.profile")} reading={reading.join("\u2003")} flex="1">
      {(size) => length > 0 && <Chart ground={ground} design={design} size={size} cursor={cursor} />}
    </ChartFrame>
  );
}
