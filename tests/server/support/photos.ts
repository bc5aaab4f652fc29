import { randomUUID } from "node:crypto";
import { dronePhoto } from "#tests/core/formats/photos/support.ts";
import { type Client, until } from "./client.ts";

/** The run, once its job has ended. */
export async function photoRun(client: Client, body) {
  const { id } = await client.call("importPhotos", { body: { name: "Flight", ...body } });
  return until(async () => {
    const run = await client.call("getPhotoRun", { params: { id } });
    return !["queued", "running"].includes(run.job.status) && run;
  });
}

/** A task of a.jpg and b.jpg, in a new folder. */
export async function flightIn(client: Client, projectId: string) {
  const { id: folderId } = await client.call("createFolder", { body: { parentId: projectId, name: randomUUID() } });
  await client.upload(folderId, "a.jpg", await dronePhoto(0));
  await client.upload(folderId, "b.jpg", await dronePhoto(1));
  const run = await photoRun(client, { projectId, folderId });
  return { run, folderId, taskId: run.layerId };
}
