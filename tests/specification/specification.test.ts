import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { APP_ROUTES } from "#src/app/routes.ts";
import { TestServer } from "#tests/server/support/test-server.ts";
import { SPECIFIED_ENDPOINTS } from "./endpoints.ts";
import { testsIn } from "./read-tests.ts";
import { NO_SUCH_PAGE, SPECIFIED_ROUTES } from "./routes.ts";

/** Without its subfolders: the access tests call every endpoint, and show nothing of what it does. */
function testsOf(folder: string, ending: string) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .flatMap((name) => testsIn(`${folder}/${name}`).map((test) => ({ ...test, file: name.slice(0, -ending.length) })));
}

const [API_TESTS, BROWSER_TESTS] = [testsOf("tests/server", ".test.ts"), testsOf("tests/e2e", ".spec.ts")];

/** Takes the whole path, with anything for its parameters, after a server's address and before a query. */
const patternOf = (path: string) => new RegExp(`^(\\{\\})?${path.replaceAll(/\{\w+\}|:\w+/g, "[^/]+")}($|[?#])`);

/** A failure lists the tests that could be named instead. */
function expectAmong(tests: typeof API_TESTS, uses: (text: string) => boolean, file: string, title: string) {
  const users = tests.filter(({ asserts, strings }) => asserts && strings.some(uses));
  const named = users.map((test) => `"${test.file}", "${test.title}"`);
  expect(named, `It is used by:\n${named.join("\n") || "no test"}\n`).toContain(`"${file}", "${title}"`);
}

describe("the endpoints", () => {
  let server: TestServer;
  let described: Record<string, Record<string, unknown>>;
  beforeAll(async () => {
    server = await TestServer.start();
    described = (await (await server.admin.fetch("/openapi.json")).json()).paths;
  });
  afterAll(() => server.remove());

  /** With no token and no input, a route refuses before it looks for an object. So 404 means that there is no route. */
  async function isServed(call: string) {
    const [method, path] = call.split(" ");
    const response = await fetch(server.running.url + path.replaceAll(/\{\w+\}/g, "1"), { method });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    await response.body?.cancel();
    return isJson && [200, 400, 401].includes(response.status);
  }

  it("are told from paths and methods that the server does not have", async () => {
    const lacking = ["GET /v1/survey/roads/actions/{id}", "PUT /v1/file/file-types", "GET /language-texts/"];
    expect(await Promise.all(lacking.map(isServed))).toEqual([false, false, false]);
  });

  const calls = SPECIFIED_ENDPOINTS.flatMap(([specified, each, file, title]) =>
    each.map((call) => [call, specified, file, title]),
  );
  describe.each(calls)("%s", (call, specified, file, title) => {
    const [method, path] = call.split(" ");

    it("is served, under the specification's spelling", async () => {
      const spelled = `${path.replaceAll(/\{\w+\}/g, "{id}")}/`;
      for (const part of specified.split(" ")) expect(spelled).toContain(`/${part}/`);
      expect(await isServed(call)).toBe(true);
      // Another route's parameter could have answered in its place.
      if (path.startsWith("/v1/")) expect(described[path]).toHaveProperty(method.toLowerCase());
    });

    it("has its test of behaviour", () => {
      const [key] = Object.entries(ENDPOINTS).find(([, each]) => each.method === method && pathOf(each) === path) ?? [];
      const pattern = patternOf(path);
      expectAmong(API_TESTS, (text) => text === key || pattern.test(text), file, title);
    });
  });
});

describe("the routes", () => {
  const routeAt = (path: string) => APP_ROUTES.find((route) => patternOf(route.path).test(path));

  describe.each(SPECIFIED_ROUTES)("%s", (path, kind, file, title) => {
    it(kind.startsWith("/") ? `redirects to ${kind}` : `is a page, and ${kind}`, () => {
      const page = { path, page: expect.anything(), noAuth: kind === "open" || undefined };
      expect(routeAt(path)).toEqual(kind.startsWith("/") ? { path, redirect: kind } : page);
    });

    it("has its test of behaviour", () => {
      const pattern = patternOf(path);
      expectAmong(BROWSER_TESTS, (text) => pattern.test(text), file, title);
    });
  });

  it("leave any other address to the 404 page", () => {
    const [path, file, title] = NO_SUCH_PAGE;
    expect(routeAt(path)).toBeUndefined();
    expectAmong(BROWSER_TESTS, (text) => text === path, file, title);
  });
});
