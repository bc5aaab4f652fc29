import { expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { NO_CONTROL } from "#core/survey/control.ts";
import { decide } from "#core/survey/quality/decide.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { conversionTo } from "#core/survey/steps/conversions.ts";
import { judged, layerOf } from "./support.ts";

const openIn = ({ checks }) => checks.flatMap(({ check, open }) => (open > 0 ? check : []));

it.each(["en-US", "zh-CN", "ru-RU"] as const)("an acceptance in %s does not cover a later fault", async (language) => {
  const first = await judged("Name,Northing,Easting,Elevation,PDOP\nK1,3362400,541200,21,4.2");
  const changes = decide(first, [0], "accepted", () => "", language);
  const job = jobOf(resolveVersion({ base: first.job.table, changes, steps: [] }), first.job.space);
  const control = { system: systemByCode(4547), points: [{ name: "K1", north: 3362400.5, east: 541200, height: 21 }] };
  expect([NO_CONTROL, control].map((list) => openIn(verdictOf(job, DEFAULT_TOLERANCES, list)))).toEqual([
    [],
    ["control"],
  ]);
});

it.each([4526, 4548])("a base that was shifted stays so when the layer is converted to EPSG:%d", async (code) => {
  const { table, placement } = await layerOf(`Name,Northing,Easting,Elevation,Base northing,Base easting
A,3362400,541200,21,3362000,541000
B,3362410,541200,21,3362000.9,540999.2`);
  const shift = { kind: "shift", north: -0.9, east: 0.8, height: 0, featureIds: [table.ids[1]] } as never;
  const conversion = conversionTo(placement, systemByCode(code));
  const openAfter = (steps) => {
    const space = { system: conversion.to, geographic: false };
    const job = jobOf(resolveVersion({ base: table, changes: [], steps }), space, steps);
    return openIn(verdictOf(job, DEFAULT_TOLERANCES, NO_CONTROL));
  };
  expect([openAfter([conversion]), openAfter([shift, conversion])]).toEqual([["base"], []]);
});
