import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import { gridOfTask, type PhotoTask } from "./task.ts";

/** Which way a camera faces, in degrees: clockwise from the grid's north, and up from level. Looking down, its photo's top is its front. */
export function facingOf(rotation: number[]): { azimuth: number; pitch: number } {
  const [east, north] = [rotation[2]! + rotation[8]! * rotation[1]!, rotation[5]! + rotation[8]! * rotation[4]!];
  return {
    azimuth: (Math.atan2(east, north) / RADIANS_PER_DEGREE + 360) % 360,
    pitch: Math.asin(Math.min(Math.max(rotation[8]!, -1), 1)) / RADIANS_PER_DEGREE,
  };
}

/** A task as features: a point for each photo that has a position, in degrees where the task has a meridian. */
export function drawPhotos(task: Pick<PhotoTask, "meridian" | "photos">): FeatureTable {
  const toDegrees = task.meridian === null ? null : createTransform(gridOfTask(task, WGS84).system!, WGS84);
  const builder = new FeatureTableBuilder(["Taken", "Pose from"]);
  for (const heading of ["Azimuth", "Pitch", "Sigma plan", "Sigma height"]) builder.addColumn(heading, "number");
  for (const { name, time, source, position, rotation, sigma } of task.photos) {
    const own = position && { east: position[0], north: position[1], height: position[2] };
    const place = own && toDegrees ? toDegrees.point(own) : own;
    if (!place) continue;
    const angles = rotation ? Object.values(facingOf(rotation)).map((angle) => angle.toFixed(2)) : ["", ""];
    builder.addVertex(place.north, place.east, position![2], COMPUTED, COMPUTED, COMPUTED, 0);
    builder.endFeature("point", name, "", [
      time ?? "",
      source,
      ...angles,
      sigma.plan.toFixed(3),
      sigma.height.toFixed(3),
    ]);
  }
  return builder.finish();
}
