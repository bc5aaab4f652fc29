import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE_SHOTS } from "#core/survey/sample-photos.ts";
import { SAMPLE_PHOTO_DIRECTORY } from "#server/platform/locations.ts";
import { endOf } from "#tests/server/support/rebuild.ts";
import type { Area } from "./rules.ts";

export const rebuild: Area = async ({ owner, project: { id } }) => {
  const { name } = SAMPLE_SHOTS[0];
  await owner.upload(id, name, readFileSync(join(SAMPLE_PHOTO_DIRECTORY, name)));
  const run = await owner.call("importPhotos", { body: { projectId: id, folderId: id, name: "Flight" } });
  const body = { taskId: (await endOf(owner, run)).layerId };
  return {
    getRebuildTools: ["signedIn"],
    loadModel: ["viewer", { body }],
    rebuildPhotoTask: ["editor", { body }],
  };
};
