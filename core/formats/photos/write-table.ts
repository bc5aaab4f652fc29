import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { gridOfTask, type PhotoTask } from "#core/survey/photos/task.ts";
import { moverOf, toGridNorth } from "./frames.ts";
import { omegaPhiKappaOf, product, transposed } from "./rotation.ts";

const TERMS = ["fx", "fy", "cx", "cy", "k1", "k2", "k3", "p1", "p2"] as const;

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
/** Always with a fraction, so that no reader takes the point for a thousands mark. */
const written = (value: number | null | undefined, places = 6) =>
  typeof value === "number" ? value.toFixed(places).replace(/(?<=\.\d+?)0+$/, "") : "";

/** A table that `readPoseTable` reads back to the same poses and lenses. */
export function poseTableText(task: PhotoTask, system: CoordinateSystem | null): string {
  const { system: grid } = gridOfTask(task, system ?? (task.meridian === null ? null : WGS84));
  const toDegrees = task.meridian === null ? null : moverOf(grid!, system ?? WGS84);
  const metres = METRES_PER_UNIT[grid?.unit ?? "metre"];
  const headings = [
    ["photo", ...(toDegrees ? ["longitude", "latitude"] : ["east", "north"])],
    [system?.height.kind === "ellipsoidal" ? "ellipsoidal height" : "height", "omega", "phi", "kappa"],
    ["sigma plan", "sigma height", "sigma angle", "shared sigma plan", "shared sigma height", "scene distance"],
    ["image width", "image height", ...TERMS, "sigma lens"],
  ];
  const rows = task.photos.map(({ name, position, rotation, sigma, depth, lens: at }) => {
    const lens = task.lenses[at ?? -1];
    const place = position && toDegrees ? toDegrees(position) : position;
    const turned =
      position && rotation && toDegrees ? product(transposed(toGridNorth(grid, position)), rotation) : rotation;
    const angles = turned && omegaPhiKappaOf(turned);
    const spreads = [
      sigma.plan,
      sigma.height,
      sigma.angle,
      task.sharedSigma.plan * metres,
      task.sharedSigma.height * metres,
    ];
    return [
      quoted(name),
      ...[0, 1, 2].map((axis) => written(place?.[axis], toDegrees && axis < 2 ? 12 : 7)),
      ...[0, 1, 2].map((axis) => written(angles?.[axis], 9)),
      ...[...spreads, depth].map((value) => written(value)),
      lens?.width ?? "",
      lens?.height ?? "",
      ...[...TERMS, "sigma" as const].map((term) => written(lens?.[term], 12)),
    ];
  });
  const remark = system ? [`# ${system.epsg ? `EPSG:${system.epsg}` : system.name.replaceAll(/[\s"]+/g, " ")}`] : [];
  return `\ufeff${[...remark, ...[headings.flat(), ...rows].map((cells) => cells.join(","))].join("\r\n")}\r\n`;
}
