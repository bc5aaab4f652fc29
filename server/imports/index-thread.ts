import { parentPort, workerData } from "node:worker_threads";
import { GrowingColumn } from "#core/formats/join-tables.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { indexedPositions, indexPositions, type Plan } from "#core/survey/spatial-index.ts";

/** Runs come in the file's order, and then null. */
export type Run = (Plan & { progress: number }) | null;

const project = indexedPositions(workerData as CoordinateSystem | null);
const [north, east] = [
  new GrowingColumn<Float64Array>(new Float64Array()),
  new GrowingColumn<Float64Array>(new Float64Array()),
];

parentPort!.on("message", (run: Run) => {
  if (run) {
    const projected = project(run);
    north.add(projected.north, run.progress);
    east.add(projected.east, run.progress);
    return;
  }
  const positions = { north: north.values, east: east.values };
  const bytes = indexPositions(positions);
  const buffers = [bytes, positions.north, positions.east].map(({ buffer }) => buffer as ArrayBuffer);
  parentPort!.postMessage({ positions, bytes }, buffers);
});
