import fc from "fast-check";
import { designOf } from "#core/survey/road/design.ts";
import { newRoad } from "#core/survey/road/road.ts";

export const byElements = (rows, more = {}) => newRoad({ plan: { method: "elements", rows }, ...more });
export const byCorners = (rows, more = {}) => newRoad({ plan: { method: "intersections", rows }, ...more });

/** Due north from 1000, 5000, so that a station is a northing and an offset an easting. */
export const straight = (more = {}) =>
  designOf(byElements([{ length: 1000, north: 1000, east: 5000, azimuth: 0, station: 0 }], more));

export const withProfile = (rows, more = {}) => straight({ profiles: [{ name: "", rows }], ...more });

/** Each as its row, counted from 1, its code and its size. */
export const findingsOf = (road) =>
  designOf(road).findings.map(({ row, code, size }) => [
    row + 1,
    code.replace("road.", ""),
    size && Number(size.toFixed(3)),
  ]);

export const between = (low: number, high: number) =>
  fc.integer({ min: low * 1000, max: high * 1000 }).map((value) => value / 1000);

const bend = fc.record({
  straight: between(0, 300),
  turn: fc.constantFrom("left", "right"),
  radii: fc.array(between(60, 3000), { minLength: 1, maxLength: 2 }),
  spirals: fc.array(fc.oneof(fc.constant(0), between(15, 120)), { minLength: 3, maxLength: 3 }),
  arc: between(5, 200),
});

/** Lines, arcs, unequal spirals and partial ones, on a national grid, with equations and a profile of every kind of curve. */
export const anyRoad = fc
  .record({
    bends: fc.array(bend, { minLength: 1, maxLength: 6 }),
    start: fc.record({
      north: between(3e6, 4e6),
      east: between(38.4e6, 38.6e6),
      azimuth: between(0, 359),
      station: between(0, 90_000),
    }),
    jumps: fc.array(between(-40, 40), { maxLength: 2 }),
    heights: fc.array(between(20, 23), { minLength: 5, maxLength: 5 }),
  })
  .map(({ bends, start, jumps, heights }) => {
    const rows = bends
      .flatMap(({ straight: length, turn, radii, spirals, arc }) => [
        { kind: "line", length },
        ...radii.flatMap((radius, at) => [
          ...(radius === radii[at - 1]
            ? []
            : [{ kind: "spiral", length: spirals[at], radius: radii[at - 1] ?? 0, endRadius: radius, turn }]),
          { kind: "arc", length: arc, radius, turn },
        ]),
        { kind: "spiral", length: spirals[2], radius: radii.at(-1), turn },
      ])
      .filter(({ length }) => length > 0);
    const all = [{ kind: "line", length: 200, ...start }, ...rows];
    const length = all.reduce((sum, row) => sum + row.length, 0);
    const equations = jumps.map((jump, at) => {
      const back = start.station + (length * (at + 1)) / 3.1 + (at > 0 ? jumps[0] : 0);
      return { back, ahead: back + jump };
    });
    const { chainage } = designOf(byElements(all, { equations }));
    const curves = [
      {},
      { length: length / 6 },
      { curve: "circle", length: length / 8 },
      { length: length / 6, lengthIn: length / 20 },
      {},
    ];
    const profile = heights.map((elevation, at) => {
      const { value, stretch } = chainage.stationAt((length * at) / 4);
      return { station: stretch ? `${value}#${stretch}` : value, elevation, ...curves[at] };
    });
    return byElements(all, { equations, profiles: [{ name: "design", rows: profile }] });
  });

export const SEEDED = { seed: 6, numRuns: 150 };
