import { type MarkName, OPEN_COLOUR, QUALITY_MARKS, STATION_MARKS } from "#core/survey/quality/marks.ts";

const PATHS = {
  disc: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  ring: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  cross: "M-7-7 7 7M7-7-7 7",
  plus: "M-9 0H9M0-9V9",
};

export type MarkOfReview = MarkName | "open" | keyof typeof STATION_MARKS;

function lookOf(name: MarkOfReview): { path: string; colour: string; filled?: boolean } {
  if (name === "open") return { path: "M-10-10h20v20h-20z", colour: OPEN_COLOUR };
  if (name === "control" || name === "base") return { ...STATION_MARKS[name], path: `M0 0${STATION_MARKS[name].path}` };
  const { shape, colour } = QUALITY_MARKS[name];
  return { path: PATHS[shape], colour, filled: shape === "disc" };
}

/** As the map draws it. */
export function QualityMark({ name }: { name: MarkOfReview }) {
  const { path, colour, filled } = lookOf(name);
  return (
    <svg aria-hidden viewBox="-14 -14 28 28" style={{ width: 14, height: 14, flexShrink: 0 }}>
      <path d={path} stroke={colour} strokeWidth="2.8" fill={filled ? colour : "none"} />
    </svg>
  );
}
