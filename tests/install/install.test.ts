import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { createSite, exportedRows, ROWS } from "#tests/server/support/site.ts";

const { dependencies, version } = JSON.parse(readFileSync("package.json", "utf8"));
const work = temporaryFolder();
const [repository, prebuilds] = [join(work, "repository"), join(work, "prebuilds")];

/** A user's shell: nothing of `npm run` is left in it, so no tool of this checkout can stand in for a missing one. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(":"),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_better_sqlite3_local_prebuilds: prebuilds,
};

async function run(cwd: string, program: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)(program, words, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

/** The files as they are now, committed or not, with no build among them. */
async function commitCheckout(): Promise<void> {
  const paths = (await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const path of paths) if (path !== "node_modules" && existsSync(path)) cpSync(path, join(repository, path));
  await run(repository, "git", "init");
  await run(repository, "git", "add", ".");
  await run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.test", "commit", "-qm", "All");
}

/**
 * better-sqlite3 fetches its binary from GitHub, and where it cannot, compiles for 100 s in each of three installs. So
 * its installer is offered this checkout's binary as the prebuilt one. Neither the fetch nor the compiling is tested.
 */
async function offerBuiltSqlite(): Promise<void> {
  const { platform, arch, versions } = process;
  const name = `better-sqlite3-v${dependencies["better-sqlite3"]}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
  mkdirSync(prebuilds);
  await run("node_modules/better-sqlite3", "tar", "-czf", join(prebuilds, name), "build/Release/better_sqlite3.node");
}

beforeAll(() => Promise.all([commitCheckout(), offerBuiltSqlite()]));
afterAll(() => rmSync(work, { recursive: true }));

function packagesImportedIn(folder: string): string[] {
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
  const imports = code.matchAll(
    /(?:^(?:import|export) (?:[^"\n]* from )?|(?<![.\w])(?:import|require)\()"([^".][^"]*)"/gm,
  );
  const outside = [...imports].map(([, specifier]) => specifier).filter((specifier) => !isBuiltin(specifier));
  return [...new Set(outside.map((specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0]))];
}

async function expectMainJob(command: string, installed: string): Promise<void> {
  // A package that only another package brings would be found today, and lost at some later install.
  const imported = packagesImportedIn(join(installed, "dist/node"));
  expect(imported).toContain("better-sqlite3");
  expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
  expect((await run(work, command, "--version")).trim()).toBe(version);

  const server = await spawnServer({ data: join(installed, "../data"), program: [command] });
  onTestFinished(async () => {
    await server.stop("SIGKILL");
  });
  const page = await (await fetch(server.setupUrl)).text();
  const script = await fetch(new URL(/<script type="module"[^>]* src="([^"]+)"/.exec(page)[1], server.url));
  expect([script.status, script.headers.get("Content-Type")]).toEqual([200, expect.stringContaining("javascript")]);
  expect(await script.text()).not.toBe("");

  const client = await new Client(server.url).createAdministrator(server.setupUrl);
  const { project, layer } = await createSite(client);
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
  expect(await server.stop()).toBe(0);
}

it("runs the main job when installed globally from `npm pack`", async () => {
  symlinkSync(resolve("node_modules"), join(repository, "node_modules"));
  await run(repository, "npm", "pack", "--pack-destination", work);
  const prefix = join(work, "global");
  await run(work, "npm", "install", "--global", "--prefix", prefix, `./cloud-survey-${version}.tgz`);
  await expectMainJob(join(prefix, "bin/cloud-survey"), join(prefix, "lib/node_modules/cloud-survey"));
});

it("runs the main job when installed in a folder from a git URL", async () => {
  const folder = join(work, "office");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await run(folder, "npm", "install", `git+${pathToFileURL(repository).href}`);
  await expectMainJob(join(folder, "node_modules/.bin/cloud-survey"), join(folder, "node_modules/cloud-survey"));
});
