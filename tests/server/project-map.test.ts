import { afterAll, beforeAll, expect, it } from "vitest";
import { createSite } from "#tests/server/support/site.ts";
import { TestServer } from "#tests/server/support/test-server.ts";

let server: TestServer;
let user, site, stranger, foreign;
beforeAll(async () => {
  server = await TestServer.start();
  [user, stranger] = [await server.addUser("mapper"), await server.addUser("stranger")];
  [site, foreign] = [await createSite(user), await createSite(stranger)];
}, 60_000);
afterAll(() => server.remove());

it("offers the KML files of the space as overlays, and no others", async () => {
  const [projectId, other] = [site.project.id, await user.createProject("Other")];
  await user.upload(other.id, "Граница.KML", "<kml/>");
  await stranger.upload(foreign.project.id, "secret.kml", "<kml/>");
  const list = async (client, query) => (await client.call("listKmlOverlays", { query })).items;
  const [file, ...rest] = await list(user, { projectId });
  expect([file.name, file.chosen, rest]).toEqual(["Граница.KML", false, []]);

  const choose = (fileId, chosen) => user.call("chooseKmlOverlay", { body: { projectId, fileId, chosen } });
  await choose(file.id, true);
  await choose(file.id, true);
  expect(await list(user, { projectId, chosen: "true" })).toEqual([{ ...file, chosen: true }]);
  expect(await list(user, { projectId: other.id, chosen: "true" })).toEqual([]);
  await expect(choose((await list(stranger, { projectId: foreign.project.id }))[0].id, true)).rejects.toThrow();
  await choose(file.id, false);
  expect(await list(user, { projectId, chosen: "true" })).toEqual([]);
});

it("gives the layers and dates of projects and files, within one space", async () => {
  const { spaceId } = user;
  const body = { spaceId, projectIds: [foreign.project.id, site.project.id] };
  const expected = [{ id: site.project.id, layers: [{ id: site.layer.id }] }];
  expect((await user.call("getMapInfo", { body })).projects).toMatchObject(expected);
  const files = (await user.call("listFiles", { query: { spaceId, folderId: site.project.id } })).items;
  const fileIds = files.map(({ id }) => id);
  expect((await user.call("getMapInfo", { body: { spaceId, fileIds } })).projects).toMatchObject(expected);

  const dates = async () => (await user.call("listSurveyDates", { body })).layers;
  expect(await dates()).toMatchObject([{ layerId: site.layer.id, stated: false }]);
  await user.call("updateLayer", { params: { id: site.layer.id }, body: { style: { surveyDate: "2019-02-28" } } });
  expect(await dates()).toMatchObject([{ surveyDate: "2019-02-28", stated: true }]);
});

it("lists a file's points, and gives one", async () => {
  const project = await user.createProject("Points", 4547);
  await user.importFile(project.id, "a.csv", "Point,Northing,Easting\nA1,3375600.250,528400.125\nB2,3375601,528401");
  const [{ id }] = (await user.call("listFiles", { query: { spaceId: user.spaceId, folderId: project.id } })).items;
  const found = await user.call("listPoints", { params: { id }, query: { search: "b" } });
  expect(found).toMatchObject({ total: 1, items: [{ name: "B2" }] });
  const { feature } = await user.call("getPoint", { params: { id: found.layerId, featureId: 1 } });
  expect(feature.vertices).toMatchObject([{ north: 3375600.25, east: 528400.125, height: null }]);
  await expect(user.call("getPoint", { params: { id, featureId: 3 } })).rejects.toThrow();
});
