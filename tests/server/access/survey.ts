import { randomUUID } from "node:crypto";
import { POINTS } from "#tests/server/support/site.ts";
import { type Area, of } from "./rules.ts";

const layout = {
  columns: ["north", "east"],
  delimiter: ",",
  decimalMark: ".",
  header: true,
  angles: "degrees",
  encoding: "utf-8",
} as never;

export const survey: Area = async ({ owner, spaceId, project, imported, layer }) => {
  const { id: projectId, system } = project;
  const exportRequest = { projectId, name: "out", format: "csv", layers: [{ versionId: layer.version.id }] };
  const exported = await owner.export(exportRequest);
  const sent = async () => ({ body: { uploadId: (await owner.send(projectId, "notes.bin", POINTS)).uploadId } });
  const reading = { body: { fileVersionId: imported.files[0].versionId } };
  const asking = () => owner.call("createImport", reading);
  const newest = async () => (await owner.layers(projectId)).find(({ id }) => id === layer.id).version.id;
  /** Puts the object where the call needs it, unless it is there already. */
  const after = (key, object) => async () => (await owner.attempt(key, of(object)), of(object));
  return {
    searchSystems: ["signedIn", { query: { search: "4547" } }],
    parseSystem: ["signedIn", { body: { definition: "EPSG:4547" } }],
    transformCoordinates: ["signedIn", { body: { from: system, to: system, points: [] } }],
    listProjects: ["viewer", { query: { spaceId } }],
    createProject: ["editor", () => ({ body: { spaceId, name: randomUUID() } })],
    openSampleProject: ["editor", { body: { spaceId } }],
    getProject: ["viewer", of(project)],
    updateProject: ["editor", of(project, { name: "Renamed" })],
    initUpload: ["editor", { body: { folderId: projectId, name: "a.csv", size: 1 } }],
    commitUpload: ["editor", sent],
    cancelUpload: ["editor", sent],
    listFiles: ["viewer", { query: { spaceId } }],
    getDownloadUrl: ["viewer", { body: { kind: "export", id: exported.id } }],
    getJob: ["viewer", of(imported.job)],
    cancelJob: ["editor", of(imported.job)],
    listImports: ["viewer", { query: { projectId } }],
    createImport: ["editor", reading],
    getImport: ["viewer", of(imported)],
    reviewImport: ["viewer", of(imported, { settings: {} })],
    runImport: ["editor", async () => of(await asking(), { settings: {} })],
    dismissImport: ["editor", async () => of(await asking())],
    createExport: ["viewer", { body: exportRequest }],
    getExport: ["viewer", of(exported)],
    listExports: ["viewer", { query: { projectId } }],
    listOutdatedCopies: ["viewer", { query: { spaceId } }],
    repeatExport: ["viewer", of(exported)],
    addFormat: ["editor", () => ({ body: { spaceId, name: randomUUID(), layout } })],
    listFormats: ["viewer", { query: { spaceId } }],
    deleteFormat: [
      "editor",
      async () => of(await owner.call("addFormat", { body: { spaceId, name: randomUUID(), layout } })),
    ],
    listLayers: ["viewer", { query: { projectId } }],
    updateLayer: ["editor", of(layer, { name: "Renamed" })],
    placeLayer: ["editor", of(layer, { system })],
    setSteps: ["editor", async () => of(layer, { baseVersionId: await newest(), steps: [] })],
    exportReport: ["viewer", { body: { versionId: layer.version.id, report: "resurvey" } }],
    editLayer: [
      "editor",
      async () => {
        const feature = { id: 1, shape: "point", name: randomUUID(), code: "", attributes: {} };
        const changes = [{ id: 1, feature: { ...feature, vertices: [{ north: 3362400, east: 541200, height: 1 }] } }];
        return of(layer, { clientId: randomUUID(), baseVersionId: await newest(), changes });
      },
    ],
    mergeIntoLayer: [
      "editor",
      async () =>
        of(layer, { clientId: randomUUID(), baseVersionId: await newest(), changes: [{ id: 3, feature: null }] }),
    ],
    createLayer: ["editor", { body: { projectId, name: "Drawn", system } }],
    setUpLayer: ["editor", of(layer, { setup: { columns: [{ name: "Depth", type: "number" }] } })],
    getLastChanges: ["viewer", of(layer, { featureIds: [1] })],
    listLayerHistory: ["viewer", of(layer)],
    getVersionChanges: ["viewer", of(layer.version)],
    listLayerVersions: ["viewer", of(layer)],
    restoreLayerVersion: ["editor", of(layer.version)],
    getLayerContent: ["viewer", of(layer.version)],
    deleteLayer: ["editor", after("restoreLayer", layer)],
    restoreLayer: ["editor", after("deleteLayer", layer)],
    deleteProject: ["editor", after("restoreProject", project)],
    restoreProject: ["editor", after("deleteProject", project)],
  };
};
