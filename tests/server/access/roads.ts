import { randomUUID } from "node:crypto";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { type Area, of } from "./rules.ts";

export const roads: Area = async ({ owner, spaceId, project }) => {
  const { road } = sampleRoad("en-US");
  const body = () => ({ spaceId, name: randomUUID(), road });
  const made = await owner.call("createRoad", { body: body() });
  return {
    listRoads: ["viewer", { query: { spaceId } }],
    countRoads: ["viewer", { query: { spaceId } }],
    judgeRoad: ["viewer", { query: { spaceId, roadId: made.id } }],
    createRoad: ["editor", () => ({ body: body() })],
    getRoad: ["viewer", of(made)],
    saveRoad: ["editor", of(made, { baseVersionId: made.versionId, road })],
    renameRoad: ["editor", of(made, { name: "A1" })],
    bindRoad: ["editor", { body: { roadId: made.id, projectId: project.id } }],
    exportRoad: ["viewer", of(made, { content: "curves" })],
    deleteRoad: ["editor", async () => of(await owner.call("createRoad", { body: body() }))],
  };
};
