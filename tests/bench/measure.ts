import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Browser } from "@playwright/test";

export const MEGABYTE = 1e6;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs `work`, and gives the most that `sample` read meanwhile. */
export async function withPeak<Result>(
  sample: () => number | Promise<number>,
  everyMs: number,
  work: () => Promise<Result>,
) {
  let [peak, working] = [0, true];
  const sampling = (async () => {
    for (let last = false; !last; await delay(everyMs)) {
      last = !working;
      peak = Math.max(peak, await sample());
    }
  })();
  const result = await work().finally(() => (working = false));
  await sampling;
  return { result, peak };
}

/** The resident bytes of a process and all its descendants, from Linux's /proc. */
export function residentBytes(pid: number): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentBytes(Number(child)), own);
  } catch (error) {
    // It ended between two reads.
    if (["ENOENT", "ESRCH"].includes(error.code)) return 0;
    throw error;
  }
}

/** Reads the JavaScript heap and its buffers, of every page and worker, without collecting garbage first. */
export async function heapReader(browser: Browser): Promise<() => Promise<number>> {
  const devtools = await browser.newBrowserCDPSession();
  const sessions = new Map<string, string>();
  const waiting = new Map<number, (bytes: number) => void>();
  let nextId = 0;
  devtools.on("Target.receivedMessageFromTarget", ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting.get(id)?.(result.usedSize + result.backingStorageSize);
    waiting.delete(id);
  });

  async function bytesOf(targetId: string): Promise<number> {
    if (!sessions.has(targetId))
      sessions.set(targetId, (await devtools.send("Target.attachToTarget", { targetId, flatten: false })).sessionId);
    const id = ++nextId;
    const reply = new Promise<number>((resolve) => waiting.set(id, resolve));
    await devtools.send("Target.sendMessageToTarget", {
      sessionId: sessions.get(targetId),
      message: JSON.stringify({ id, method: "Runtime.getHeapUsage" }),
    });
    return reply;
  }
  return async () => {
    const workers = browser.contexts()[0].pages()[0].workers().length;
    const { targetInfos } = await devtools.send("Target.getTargets");
    const targets = targetInfos.filter(({ type }) => type === "page" || type === "worker");
    if (workers > 0 && !targets.some(({ type }) => type === "worker")) throw new Error("A worker would go uncounted.");
    return (await Promise.all(targets.map(({ targetId }) => bytesOf(targetId)))).reduce((sum, bytes) => sum + bytes);
  };
}

/** Prints rows of figures, and fails the run if one has missed its target. */
export function report(rows: Record<string, Record<string, number | string | boolean>>): void {
  const shown = (value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  const rowOf = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, shown(value)]));
  console.table(Object.fromEntries(Object.entries(rows).map(([title, row]) => [title, rowOf(row)])));
  if (Object.values(rows).some(({ met }) => met === false)) process.exitCode = 1;
}

/** A row for the times of some data and of ten times as much. Sorting alone would cost twelve times. */
export const tenfold = ([once, tenTimes]: number[]) => ({
  once,
  tenTimes,
  ratio: tenTimes / once,
  target: "at most 15",
  met: tenTimes <= 15 * once,
});
