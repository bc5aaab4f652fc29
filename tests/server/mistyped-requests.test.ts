import { afterAll, beforeAll, expect, it } from "vitest";
import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { coordinateSystem } from "#core/contract/schemas/systems.ts";
import { searchCatalogue } from "#core/geodesy/catalogue.ts";
import type { Client } from "./support/client.ts";
import { createSite } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
let site;
beforeAll(async () => void (site = await createSite((client = (server = await TestServer.start()).admin))));
afterAll(() => server.remove());

const request = (choice, more = {}) => ({
  projectId: site.project.id,
  name: "out",
  format: "csv",
  layers: [{ versionId: site.layer.version.id, ...choice }],
  ...more,
});

it("closes every object in every request body", () => {
  const open = [];
  for (const [key, { body }] of Object.entries<Endpoint>(ENDPOINTS)) {
    JSON.stringify(body && z.toJSONSchema(body, { io: "input" }), (_, part) => {
      if (part?.properties && part.additionalProperties !== false) open.push(key);
      return part;
    });
  }
  expect(open).toEqual([]);
});

it("takes every system of the catalogue back", () => {
  const systems = searchCatalogue({}).map(({ system }) => system);
  expect(systems.length).toBeGreaterThan(1000);
  expect(systems.filter((system) => !coordinateSystem.safeParse(system).success)).toEqual([]);
});

it.each([
  ["crs", {}, { crs: "EPSG:4326" }],
  ["layout.separator", {}, { layout: { separator: ";" } }],
  ["layers.0.featureIDs", { featureIDs: [1] }, {}],
  ["layers.0.query.sort.desc", { query: { sort: { column: "name", desc: true } } }, {}],
  ["layers.0.query.sort.column", { query: { sort: { column: "names", descending: true } } }, {}],
  ["layers.0.query.filters.0.column", { query: { filters: [{ column: "Elevation", condition: ">21.8" }] } }, {}],
])("refuses an export and names %s", async (field, choice, more) => {
  const { status, data } = await client.attempt("createExport", { body: request(choice, more) });
  expect([status, data.params]).toEqual([400, { field }]);
});

it.each([
  { filters: [{ column: "attribute:pdop", condition: ">1" }] },
  { sort: { column: "attribute:pdop", descending: false } },
])("fails an export by an attribute that the layer lacks: %j", async (query) => {
  expect(await client.export(request({ query }))).toMatchObject({
    job: { status: "failed" },
    notes: [
      {
        code: "exportUnknownColumn",
        params: { column: "attribute:pdop", columns: "name, code, north, east, height, shape, group, length, area" },
      },
    ],
  });
});

it("reports the ids that a version lacks, and not those that a filter leaves out", async () => {
  const query = { filters: [{ column: "height", condition: ">21.8" }] };
  const { count, notes } = await client.export(request({ featureIds: [1, 2, 999, 999], query }));
  expect(count).toBe(1);
  expect(notes).toMatchObject([{ code: "exportIdsMissing", params: { number: 1, ids: "999" } }]);
});
