import { afterAll, beforeAll, expect, it } from "vitest";
import { ENDPOINTS, type EndpointKey } from "#core/contract/endpoints.ts";
import { SUCCESS_CODE } from "#core/contract/envelope.ts";
import { ERRORS } from "#core/contract/errors.ts";
import { fakeColmap } from "#tests/server/support/fake-colmap.ts";
import { TestServer } from "#tests/server/support/test-server.ts";
import { accounts } from "./accounts.ts";
import { archives } from "./archives.ts";
import { basemaps } from "./basemaps.ts";
import { engineering } from "./engineering.ts";
import { folders } from "./folders.ts";
import { groups } from "./groups.ts";
import { photos } from "./photos.ts";
import { projectMap } from "./project-map.ts";
import { rebuild } from "./rebuild.ts";
import { review } from "./review.ts";
import { roads } from "./roads.ts";
import { type Case, RULES } from "./rules.ts";
import { shares } from "./shares.ts";
import { survey } from "./survey.ts";
import { terrain } from "./terrain.ts";
import { users } from "./users.ts";
import { CALLERS, createWorld, type World } from "./world.ts";
import { brands } from "./brands.ts";
import { crews } from "./crews.ts";
import { orders } from "./orders.ts";
import { publicPages } from "./public-pages.ts";

const AREAS = {
  accounts,
  basemaps,
  survey,
  projectMap,
  rebuild,
  review,
  roads,
  terrain,
  photos,
  engineering,
  folders,
  groups,
  shares,
  archives,
  users,
  brands,
  crews,
  orders,
  publicPages,
};

const colmap = fakeColmap();
let server: TestServer;
beforeAll(async () => void (server = await TestServer.start({ environment: { COLMAP_PATH: colmap.program } })));
afterAll(() => server.remove().finally(colmap.remove));

const outcomeOf = (code: string) =>
  code === SUCCESS_CODE ? "ok" : Object.entries(ERRORS).find(([, error]) => error.code === code)?.[0];

async function walk(world: World, key: EndpointKey, [rule, input]: Case) {
  const outcomes = {};
  for (const caller of CALLERS) {
    const made = typeof input === "function" ? await input(world[caller], caller) : { as: undefined, ...input };
    const { code, data } = await (made.as ?? world[caller]).attempt(key, made);
    outcomes[caller] = outcomeOf(code);
    if (code === SUCCESS_CODE) ENDPOINTS[key].reply.parse(data);
  }
  expect.soft(outcomes, key).toEqual(typeof rule === "string" ? RULES[rule] : rule);
}

const stated: string[] = [];

it.each(Object.entries(AREAS))("gives every kind of caller the stated outcome in %s", async (_, area) => {
  const world = await createWorld(server);
  for (const [key, rule] of Object.entries(await area(world))) {
    stated.push(key);
    await walk(world, key as EndpointKey, rule);
  }
});

it("has stated a rule for every endpoint", () => {
  expect(Object.keys(ENDPOINTS).filter((key) => !stated.includes(key))).toEqual([]);
});
