import { expect } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";

export const GRID = { system: null, geographic: false };
export const DEGREES = { system: WGS84, geographic: true };
export const LABEL = { name: "", code: "" };

/** From `north east [height]`, with the places as written. `~` marks an arc's middle, `+` a part and `o` a hole. */
export function vertex(text: string) {
  const join = { "~": "arcMiddle", "+": "newPart", o: "newHole" }[text[0]];
  const numbers = text.slice(join ? 1 : 0).split(" ");
  const places = (i) => (numbers[i] === undefined ? 255 : (numbers[i].split(".")[1]?.length ?? 0));
  const [north, east, height = null] = numbers.map(Number);
  return {
    north,
    east,
    height,
    decimals: [places(0), places(1), places(2)],
    join: join ?? "continue",
  } as const as never;
}

export const vertices = (text: string) => text.split(", ").map(vertex);

export const feature = (shape, text: string, id = 7) => ({
  id,
  shape,
  name: "Lot",
  code: "BND",
  attributes: { owner: "Чжан" },
  vertices: vertices(text),
});

/** The inverse of `vertices`, to five places. */
export const spelt = (all) =>
  all
    .map(({ north, east, height, join }) => {
      const numbers = [north, east, ...(height === null ? [] : [height])].map((value) => Number(value.toFixed(5)) + 0);
      return ({ arcMiddle: "~", newPart: "+", newHole: "o" }[join] ?? "") + numbers.join(" ");
    })
    .join(", ");

export function featuresOf(outcome) {
  expect(outcome.reason).toBeUndefined();
  return [...outcome.changes.map((change) => change.feature), ...outcome.added];
}
