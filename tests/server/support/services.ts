import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { TestProject } from "vitest/node";
import { temporaryFolder } from "./server-process.ts";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Repeats a command until the service that it asks has come up. */
async function whenUp(service: ChildProcess, ask: () => string): Promise<string> {
  for (;;) {
    try {
      return ask();
    } catch (error) {
      if (service.exitCode !== null) throw error;
      await delay(100);
    }
  }
}

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name: string): string {
  const root = "/usr/lib/postgresql";
  return existsSync(root) ? join(root, readdirSync(root).sort().at(-1), "bin", name) : name;
}

async function startPostgres(folder: string) {
  // It refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (name: string, ...args: string[]) =>
    execFileSync(postgresProgram(name), args, { ...user, cwd: folder, encoding: "utf8", stdio: "pipe" });
  // Under a locale that sorts unlike SQLite, as most operators' do.
  run(
    "initdb",
    "-D",
    folder,
    "-U",
    "survey",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--locale=C",
    "--locale-provider=icu",
    "--icu-locale=en",
    "--no-sync",
  );
  const port = String(await freePort());
  const settings = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "fsync=off",
    "full_page_writes=off",
    "max_connections=200",
  ];
  const child = spawn(
    postgresProgram("postgres"),
    ["-D", folder, "-p", port, ...settings.flatMap((each) => ["-c", each])],
    { ...user, cwd: folder, stdio: "ignore" },
  );
  await whenUp(child, () => run("pg_isready", "-h", "127.0.0.1", "-p", port, "-U", "survey"));
  return { child, environment: { DATABASE_URL: `postgres://survey@127.0.0.1:${port}/postgres` } };
}

async function startGarage(folder: string) {
  const [program, config, rpc, api] = [
    process.env.GARAGE_PATH ?? "garage",
    join(folder, "garage.toml"),
    await freePort(),
    await freePort(),
  ];
  const hex = (bytes: number) => randomBytes(bytes).toString("hex");
  const lines = [
    `metadata_dir = "${folder}/meta"`,
    `data_dir = "${folder}/data"`,
    "replication_factor = 1",
    'compression_level = "none"',
    `rpc_bind_addr = "127.0.0.1:${rpc}"`,
    `rpc_public_addr = "127.0.0.1:${rpc}"`,
    `rpc_secret = "${hex(32)}"`,
    "[s3_api]",
    's3_region = "garage"',
    `api_bind_addr = "127.0.0.1:${api}"`,
  ];
  writeFileSync(config, lines.join("\n"), { mode: 0o600 });
  const run = (...args: string[]) =>
    execFileSync(program, ["-c", config, ...args], { encoding: "utf8", stdio: "pipe" });
  run("--version");
  const child = spawn(program, ["-c", config, "server"], { stdio: "ignore" });
  await whenUp(child, () => run("status"));
  const [key, secret] = [`GK${hex(12)}`, hex(32)];
  run("layout", "assign", "-z", "here", "-c", "10G", run("node", "id", "-q").split("@")[0]);
  run("layout", "apply", "--version", "1");
  run("bucket", "create", "survey");
  run("key", "import", "--yes", key, secret);
  run("bucket", "allow", "--read", "--write", "survey", "--key", key);
  const access = { S3_ACCESS_KEY_ID: key, S3_SECRET_ACCESS_KEY: secret };
  return {
    child,
    environment: { S3_BUCKET: "survey", S3_ENDPOINT: `http://127.0.0.1:${api}`, S3_REGION: "garage", ...access },
  };
}

/** PostgreSQL and Garage on loopback, in temporary folders, for as long as the tests run. */
export default async function startServices(project: TestProject) {
  const folders = [temporaryFolder(), temporaryFolder()];
  const services = [await startGarage(folders[0]), await startPostgres(folders[1])];
  project.provide("services", { ...services[0].environment, ...services[1].environment });
  return async () => {
    await Promise.all(services.map(async ({ child }) => child.kill("SIGINT") && once(child, "close")));
    for (const folder of folders) rmSync(folder, { recursive: true });
  };
}
