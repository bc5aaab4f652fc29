import type { Space } from "./space.ts";
import { type Habits, type Misread, readDegrees, readLength } from "./typed-numbers.ts";

export type Problem = Misread | "empty" | "notPositive" | "negative" | "notTime" | "needsDate" | "namedTwice";

/** Reads the numbers of a form, and gathers what is wrong with each field. A field that is wrong reads as NaN. */
export function formReader<Field extends string>(typed: Record<Field, string>, space: Space, habits: Habits) {
  const problems: Partial<Record<Field, Problem>> = {};
  function fail(field: Field, problem: Problem): number {
    problems[field] ??= problem;
    return NaN;
  }
  function read(field: Field, reader: (text: string) => [number, number] | Misread, ifEmpty?: number): number {
    if (typed[field].trim() === "") return ifEmpty ?? fail(field, "empty");
    const number = reader(typed[field]);
    return typeof number === "string" ? fail(field, number) : number[0];
  }
  const length = (field: Field, ifEmpty?: number) =>
    read(field, (text) => readLength(text, space.system?.unit ?? null, habits), ifEmpty);
  return {
    problems,
    fail,
    length,
    positive: (field: Field) => (length(field) > 0 ? length(field) : fail(field, "notPositive")),
    unsigned: (field: Field) => (length(field) >= 0 ? length(field) : fail(field, "negative")),
    coordinate: (field: Field, axis: "north" | "east") =>
      space.geographic ? read(field, (text) => readDegrees(text, axis, habits)) : length(field),
  };
}
export type FormReader<Field extends string> = ReturnType<typeof formReader<Field>>;

/** As a field shows it, without the noise of a unit's conversion. */
export const typedAs = (value: number, places = 4): string => String(Number(value.toFixed(places)));
