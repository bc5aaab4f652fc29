import type { Area } from "./rules.ts";

export const projectMap: Area = async ({ owner, spaceId, project, layer }) => {
  await owner.upload(project.id, "plot.kml", "<kml/>");
  const query = { projectId: project.id };
  const [{ id: fileId }] = (await owner.call("listKmlOverlays", { query })).items;
  const subjects = { body: { spaceId, projectIds: [project.id] } };
  return {
    listKmlOverlays: ["viewer", { query }],
    chooseKmlOverlay: ["editor", { body: { ...query, fileId } }],
    getMapInfo: ["viewer", subjects],
    listSurveyDates: ["viewer", subjects],
    listPoints: ["viewer", { params: { id: layer.id } }],
    getPoint: ["viewer", { params: { id: layer.id, featureId: 1 } }],
  };
};
