import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fieldFile, run, scratchFile } from "./support.ts";

const cases = JSON.parse(readFileSync(fieldFile("cases.json"), "utf8"));

it.each(cases.filter(({ refuse }) => !refuse))("$file: $about", async ({ file, args, note = "", ...answers }) => {
  const output = scratchFile("out.geojson");
  const { status, out, err } = await run(["convert", fieldFile(file), output, ...args]);
  expect({ status, out }).toEqual({ status: 0, out: "" });
  expect(err).toMatch(new RegExp(note));

  const { features } = JSON.parse(readFileSync(output, "utf8"));
  expect(features).toHaveLength(answers.features);
  for (const { at, text } of answers.expect) {
    const { geometry, properties } = features.find((feature) => feature.properties.name === text[0]);
    expect(geometry.coordinates).toEqual(at.map((value, axis) => expect.closeTo(value, axis < 2 ? 8 : 3)));
    expect(Object.values(properties)).toEqual(expect.arrayContaining(text));
  }
});

it.each(cases.filter(({ refuse }) => refuse))("$file: $about", async ({ file, args, refuse }) => {
  const output = scratchFile("out.geojson");
  const { status, err } = await run(["convert", fieldFile(file), output, ...args]);
  expect([status, existsSync(output)]).toEqual([1, false]);
  expect(err).toMatch(new RegExp(`^error: .*${refuse}`, "m"));
});
