import { afterAll, beforeAll, expect, it } from "vitest";
import { starterSet } from "#core/survey/codes/starter-set.ts";
import type { Client } from "./support/client.ts";
import { createSite } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const at = (north: number, east: number) => ({ north: 3_362_400 + north, east: 541_200 + east });
const newLayerId = async () => (await createSite(client)).layer.id;

it("lists and changes lines and areas, each apart from the other kinds", async () => {
  const layerId = await newLayerId();
  const [kerb, moved] = [
    [at(0, 0), at(5, 5)],
    [at(0, 0), at(5.125, 5), at(9, 9)],
  ];
  const yard = [at(0, 0), at(5, 5), at(5, 0), at(0, 0)];
  const [line] = (await client.call("addLines", { body: { layerId, features: [{ name: "Kerb", vertices: kerb }] } }))
    .ids;
  const [area] = (await client.call("addAreas", { body: { layerId, features: [{ name: "Yard", vertices: yard }] } }))
    .ids;

  await client.call("changeLines", { body: { layerId, features: [{ id: line, vertices: moved }] } });
  await client.call("changeAreas", { body: { layerId, features: [{ id: area, name: "Двор" }] } });
  const query = { layerId };
  expect((await client.call("listLines", { query })).items).toMatchObject([
    { id: line, name: "Kerb", vertices: moved },
  ]);
  expect((await client.call("listAreas", { query })).items).toMatchObject([{ id: area, name: "Двор", vertices: yard }]);

  const astray = await client.attempt("changeAreas", { body: { layerId, features: [{ id: line, name: "No" }] } });
  expect(astray.data.note.code).toBe("featureMissing");
});

it("lists a layer's columns in order, and drops one", async () => {
  const layerId = await newLayerId();
  const columns = async () => (await client.call("listColumns", { query: { layerId } })).items;
  await client.call("addColumn", { body: { layerId, column: { name: "Material", type: "text" } } });
  await client.call("addColumn", { body: { layerId, column: { name: "Depth", type: "number" } } });
  expect(await columns()).toMatchObject([{ name: "Material" }, { name: "Depth", type: "number" }]);
  await client.call("deleteColumn", { query: { layerId, name: "Material" } });
  expect(await columns()).toMatchObject([{ name: "Depth" }]);
});

it("takes a code out of a layer's set, whose points then count as unknown", async () => {
  const layerId = await newLayerId();
  const [rule] = starterSet("en-US", "Set").rules;
  for (const code of ["CP", "树"]) {
    await client.call("putCodeType", { body: { layerId, rule: { ...rule, code, aliases: [] } } });
  }
  await client.call("deleteCodeType", { query: { layerId, code: "CP" } });
  expect(await client.call("listCodeTypes", { query: { layerId } })).toMatchObject({
    items: [{ code: "树", count: 1 }],
    unknown: [{ text: "CP", count: 2 }],
  });
});
