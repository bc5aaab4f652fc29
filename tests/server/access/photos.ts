import { MARKS } from "#tests/core/formats/photos/support.ts";
import { flightIn, photoRun } from "#tests/server/support/photos.ts";
import { type Area, of } from "./rules.ts";

export const photos: Area = async ({ owner, project: { id: projectId }, layer: { id: layerId } }) => {
  const { run, folderId, taskId } = await flightIn(owner, projectId);
  const point = { taskId, marks: MARKS, layerId, name: "P", force: true };
  return {
    listPhotoTasks: ["viewer", { query: { projectId } }],
    listPhotoDays: ["viewer", { query: { projectId } }],
    listPhotoSources: ["viewer", { query: { projectId } }],
    getPhotoRun: ["viewer", of(run)],
    getImageUrl: ["viewer", { query: { taskId, photo: "a.jpg" } }],
    downloadPhotoTask: ["viewer", of({ id: taskId })],
    listImagePoints: ["viewer", { query: { taskId } }],
    extractAltitude: ["viewer", { body: { taskId, marks: MARKS } }],
    addImagePoint: ["editor", { body: point }],
    deleteImagePoint: [
      "editor",
      async () => ({ query: { layerId, id: (await owner.call("addImagePoint", { body: point })).id } }),
    ],
    deletePhotoTask: [
      "editor",
      async () => ({ body: { taskId: (await photoRun(owner, { projectId, folderId })).layerId } }),
    ],
    importPhotos: ["editor", { body: { projectId, folderId, name: "Again" } }],
  };
};
