import type { Audit, RowCheck } from "./audit.ts";
import { Chainage, type Stretch } from "./chainage.ts";
import { lastUpTo, lengthOf } from "./element.ts";
import type { Layout } from "./plan.ts";
import { filledRows, type Road } from "./road.ts";
import { stationInCell } from "./stations.ts";

/** Each equation lies where the stations since the one before reach its `back`. */
export function chainageOf({ equations, lettering }: Road, { elements, stated }: Layout, audit: Audit): Chainage {
  const length = lengthOf(elements);
  const slack = audit.unit === "metre" ? 0.001 : 0.006;
  const stretches: Stretch[] = [
    { from: 0, to: length, station: stationInCell(stated[0]?.check.cells.station)?.value ?? 0 },
  ];
  const chainage = new Chainage(stretches, lettering, slack);
  for (const [row, cells] of filledRows(equations)) {
    const check = audit.on("equations", row, cells);
    const [back, ahead] = (["back", "ahead"] as const).map(
      (field) => stationInCell(cells[field])?.value ?? check.number(field),
    );
    if (!check.isSound) continue;
    const last = stretches.at(-1)!;
    const along = last.from + (back! - last.station);
    if (along < last.from - slack || along > length + slack) {
      const [start, end] = [last.station, last.station + length - last.from].map((value) => chainage.write({ value }));
      check.report("error", "equationOffRoad", "back", undefined, { start: start!, end: end! });
      continue;
    }
    last.to = Math.min(Math.max(along, last.from), length);
    stretches.push({ from: last.to, to: length, station: ahead! });
  }
  return chainage;
}

/** One slip shifts every later station, so a row is reported only where the difference changes, and not back to none. */
export function checkStations({ stated }: Layout, chainage: Chainage, audit: Audit): void {
  const { stretches } = chainage;
  const stretchAt = (along: number) => lastUpTo(stretches, ({ from }) => from, along);
  let carried = 0;
  for (const { check, along, ahead } of stated.slice(1)) {
    const station = stationInCell(check.cells.station);
    if (!station) continue;
    // Beside an equation, a point may be labelled from either side of it.
    const sides = new Set([stretchAt(along - audit.tolerance), stretchAt(along + ahead + audit.tolerance)]);
    const [computed] = [...sides]
      .map((at) => chainage.stationIn(at, along + ahead).value)
      .sort((a, b) => Math.abs(station.value - a - carried) - Math.abs(station.value - b - carried));
    const difference = station.value - computed!;
    if (Math.min(Math.abs(difference), Math.abs(difference - carried)) > 2 * audit.tolerance) {
      const params = { computed: chainage.write({ value: computed! }) };
      (check as RowCheck<"elements">).report("warning", "stationDiffers", "station", difference, params);
    }
    carried = difference;
  }
}
