import { type PhotoTask, photoTask } from "#core/survey/photos/task.ts";
import { type Client, until } from "./client.ts";

export const endOf = (client: Client, { id }: { id: string }) =>
  until(async () => {
    const run = await client.call("getPhotoRun", { params: { id } });
    return !["queued", "running"].includes(run.job.status) && run;
  });

export const rebuild = async (client: Client, body) => endOf(client, await client.call("rebuildPhotoTask", { body }));

export async function taskOf(client: Client, version: { id: string }): Promise<PhotoTask> {
  const { partUrls } = await client.call("getLayerContent", { params: { id: version.id } });
  return photoTask.parse(JSON.parse(Buffer.from(await client.bytesAt(partUrls.manifest)).toString()));
}

export async function sampleTaskOf(client: Client) {
  const { id } = await client.call("openSampleProject", { body: { spaceId: client.spaceId } });
  return (await client.layers(id)).find(({ kind }) => kind === "photos");
}
