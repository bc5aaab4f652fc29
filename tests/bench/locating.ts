import { soundDesignOf } from "#core/survey/road/design.ts";
import { locatorOf } from "#core/survey/road/locate.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { byElements } from "#tests/core/survey/road/support.ts";
import { median, report } from "./measure.ts";

const [ROUNDS, POINTS] = [7, 100_000];

/** Lines, spirals and arcs in turn, bending left and right, with points in no order up to 30 m either side. */
function surveyOf(count: number) {
  const rows = Array.from({ length: count }, (_, at) => {
    const [bend, part] = [Math.floor(at / 4), at % 4];
    const [radius, turn] = [400 + ((Math.floor(bend / 2) * 137) % 900), bend % 2 ? "left" : "right"];
    return [
      { length: 180 },
      { length: 80, radius: 0, endRadius: radius, turn },
      { length: 200, radius, turn },
      { length: 80, radius, endRadius: 0, turn },
    ][part];
  });
  const design = soundDesignOf(byElements(rows.with(0, { ...rows[0], north: 3_300_000, east: 500_000, azimuth: 30 })));
  const stakes = Array.from({ length: POINTS }, (_, nth) =>
    stakeAt(design, design.length * ((nth * 0.618033988749) % 1), 60 * ((nth * 0.754877666247) % 1) - 30),
  );
  return { design, stakes };
}

/** The index is built inside the time. */
function secondsToLocate({ design, stakes }): number {
  const start = performance.now();
  const found = stakes.map(locatorOf(design.elements));
  const seconds = (performance.now() - start) / 1000;
  if (found.some(({ along, offset }, at) => Math.hypot(along - stakes[at].along, offset - stakes[at].offset) > 1e-4))
    throw new Error("A point was located in the wrong place.");
  return seconds;
}

/** The two sizes take turns. */
export function benchLocating(): void {
  const surveys = [200, 2000].map(surveyOf);
  const rounds = Array.from({ length: ROUNDS }, () => surveys.map(secondsToLocate));
  const [small, large] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  const met = small < 1 && large <= 2 * small;
  report({
    "Locating 100,000 points, s (median)": {
      "200 elements": small,
      "2,000 elements": large,
      ratio: large / small,
      met,
    },
  });
}

if (process.argv[1] === import.meta.filename) benchLocating();
