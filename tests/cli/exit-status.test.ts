import { expect, it } from "vitest";
import { fieldFile, run } from "./support.ts";

const FILE = fieldFile("pnezd.csv");

it.each([
  [[]],
  [["polish"]],
  [["inspect"]],
  [["inspect", FILE, "--colour"]],
  [["inspect", FILE, "--columns", "PXYZ"]],
  [["inspect", FILE, "--columns", "PNNZ"]],
  [["inspect", FILE, "--angles", "grads"]],
  [["inspect", FILE, "--encoding", "none"]],
  [["inspect", FILE, "--format", "none"]],
  [["inspect", FILE, "--unit", "foot"]],
  [["convert", FILE]],
  [["transform", "--from", "EPSG:4326"]],
])("is 2 for the wrong call %j", async (args) => {
  expect(await run(args)).toEqual({ status: 2, out: "", err: expect.stringMatching(/\S/) });
});

it.each([
  [["inspect", "missing.csv"], "missing.csv"],
  [["inspect", "tests"], "tests"],
  [["inspect", FILE, "--crs", "EPSG:1"], "EPSG:1"],
  [["inspect", FILE, "--crs", "missing.prj"], "missing.prj"],
  [["convert", FILE, "a.unknown"], ".geojson"],
  [["convert", FILE, "missing/a.csv"], "missing/a.csv"],
])("is 1 for the refused input %j", async (args, named) => {
  expect(await run(args)).toEqual({ status: 1, out: "", err: expect.stringContaining(named) });
});

it.each([[["--help"]], [["convert", "--help"]], [["--version"]]])("is 0 for %j", async (args) => {
  expect(await run(args)).toEqual({ status: 0, out: expect.stringMatching(/\S/), err: "" });
});
