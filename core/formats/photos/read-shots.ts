import { z } from "zod";
import { Refusal } from "#core/geodesy/refusal.ts";
import { triple } from "#core/survey/bulk/shapes.ts";
import { zonesAround } from "./frames.ts";
import { lensOfOpenSfm, openSfmCamera, parsedJson } from "./opensfm-lens.ts";
import { ASSUMED, checkCount, type Poses, warning } from "./poses.ts";
import { ofAxisAngle, transposed } from "./rotation.ts";

const properties = z.object({
  filename: z.string(),
  camera: z.string().optional(),
  focal: z.number().optional(),
  translation: triple,
  rotation: triple,
});
const collection = z.object({
  features: z.array(z.object({ properties, geometry: z.object({ coordinates: triple }) })).min(1),
});

const withoutVersion = (id: string) => id.replace(/^v2 /, "");

/** OpenDroneMap's shots.geojson, where `translation` is the camera's own place in UTM, with the text of its cameras.json. */
export function readShots(text: string, file: string, camerasText?: string): Poses {
  const { features } = parsedJson(collection, text, file);
  checkCount(features);
  const cameras = Object.entries(
    camerasText ? parsedJson(z.record(z.string(), openSfmCamera), camerasText, "cameras.json") : {},
  );
  const { geometry, properties: first } = features[0]!;
  const [east, north] = first.translation;
  const zones =
    Math.abs(geometry.coordinates[0]) <= 180 && Math.abs(geometry.coordinates[1]) < 90
      ? zonesAround(geometry.coordinates)
      : [];
  const zone = zones.find(({ spot }) => Math.hypot(spot[0] - east, spot[1] - north) < 1);
  if (!zone) throw new Refusal("poses.shotsNotUtm");

  const shots = features.map(({ properties: { filename: name, camera, focal, translation, rotation } }) => {
    // Older files name no camera, but repeat its focal length.
    const own = cameras.find(([id, each]) =>
      camera ? withoutVersion(id) === withoutVersion(camera) : (each.focal ?? each.focal_x) === focal,
    );
    const pose = { position: translation, rotation: transposed(ofAxisAngle(rotation)) };
    return { name, ...pose, lens: own && lensOfOpenSfm(own[1]), sigma: ASSUMED.adjusted, depth: null };
  });
  const notes = shots.some(({ lens }) => !lens) ? [warning("camerasMissing")] : [];
  return { source: "opensfm", system: zone.system, north: "grid", shots, notes };
}
