import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "cloud-survey-"));

const BUILT = ["dist/node/cli.js"];
export const FROM_SOURCE = ["--import", "tsx", "server/cli/main.ts"];

/** `cloud-survey serve` as a process of its own. It rejects with what the process printed, if that ends first. */
export async function spawnServer({ data, port = 0, program = BUILT, environment = {} }) {
  const child = spawn(process.execPath, [...program, "serve", "--port", String(port), "--data", data], {
    env: { PATH: process.env.PATH, LOG_LEVEL: "warn", ...environment },
  });
  const exited = once(child, "close").then(([status]) => status as number | null);
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));

  const greeting = await Promise.race([once(child.stdout, "data").then(String), exited]);
  if (typeof greeting !== "string") throw new Error(`The server ended with status ${greeting}: ${errors}`);
  return {
    url: /http:\S+/.exec(greeting)[0],
    setupUrl: /\S+\/setup\?\S+/.exec(greeting)?.[0] ?? null,
    pid: child.pid,
    /** What it has written to standard error. */
    errors: () => errors,
    /** Resolves to the exit status. */
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
