import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { createInterface } from "node:readline";

interface Ending {
  /** Null if a signal ended it, or if it did not start. */
  status: number | null;
  /** Its last line of output, or what stopped it. */
  words: string;
}

/** A folder, and a way to run one program at a time in it. */
export interface Workshop {
  folder: string;
  run: (args: string[], onLine?: (line: string) => void) => Promise<Ending>;
}

/**
 * A job's process is ended by SIGKILL, and so cannot clear up. This one, in a group of its own, starts the program for
 * it. When their channel closes, for whatever reason, it kills the program and removes the folder.
 */
const KEEPER = `
  const [program, folder] = process.argv.slice(1);
  let running = null;
  function leave() {
    if (running) {
      running.once("close", leave);
      try { process.kill(-running.pid, "SIGKILL"); } catch { running.kill("SIGKILL"); }
      return;
    }
    require("node:fs").rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    process.exit();
  }
  process.on("disconnect", leave);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
  process.stdout.on("error", () => {});
  process.on("message", (args) => {
    const options = { cwd: folder, detached: process.platform !== "win32", stdio: ["ignore", "pipe", "pipe"] };
    running = require("node:child_process").spawn(program, args, options);
    let fault = null;
    for (const output of [running.stdout, running.stderr]) output.on("data", (bytes) => process.stdout.write(bytes));
    running.on("error", ({ code }) => (fault = code));
    running.on("close", (status, signal) => {
      running = null;
      process.stdout.write("\\n\\0" + JSON.stringify([fault ? null : status, fault ?? signal]) + "\\n");
    });
  });
  if (!process.connected) leave();`;

/** Neither the program nor the folder outlasts `work`, this process, or `signal`. */
export async function withWorkshop<Result>(
  { program, folder, signal }: { program: string; folder: string; signal: AbortSignal },
  work: (workshop: Workshop) => Promise<Result>,
): Promise<Result> {
  const keeper = spawn(process.execPath, ["-e", KEEPER, program, folder], {
    detached: true,
    windowsHide: true,
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const gone = once(keeper, "exit");
  const dismiss = () => keeper.connected && keeper.disconnect();
  signal.addEventListener("abort", dismiss);
  const lines = createInterface({ input: keeper.stdout! })[Symbol.asyncIterator]();

  const run: Workshop["run"] = async (args, onLine) => {
    keeper.send(args, () => {});
    for (let last = ""; ;) {
      const { done, value: line } = await lines.next();
      signal.throwIfAborted();
      if (done) throw new Error("The process that runs COLMAP has gone");
      if (line.startsWith("\0")) {
        const [status, cause] = JSON.parse(line.slice(1)) as [number | null, string | null];
        return { status, words: cause ?? last };
      }
      last = line.trim() || last;
      onLine?.(line);
    }
  };
  try {
    await mkdir(folder, { recursive: true });
    return await work({ folder, run });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    dismiss();
    keeper.stdout!.resume();
    await gone;
  }
}
