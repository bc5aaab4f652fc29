import { readFileSync } from "node:fs";
import { createTransform } from "#core/geodesy/transform.ts";

export const vectors = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/vectors/${name}.json`, import.meta.url), "utf8"));

/** Metres, or a little more, between the converted point and the expected one. Pairs are east first. */
export function miss(from, to, [east, north], expected) {
  const got = createTransform(from, to).point({ east, north, height: null });
  const metres = to.kind === "geographic" ? 111_700 : 1;
  return got ? Math.hypot(got.east - expected[0], got.north - expected[1]) * metres : Infinity;
}

export const remarkCodes = (from, to) => createTransform(from, to).remarks.map(({ code }) => code);

export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error.name === "Refusal") return { ...error.params, code: error.code };
    throw error;
  }
  return "accepted";
}
