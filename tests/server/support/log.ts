import { onTestFinished, vi } from "vitest";
import { log } from "#server/platform/log.ts";

/** Takes the log's lines for the length of one test. */
export function captureLog(level = "debug") {
  const written: string[] = [];
  const spy = vi.spyOn(process.stderr, "write").mockImplementation((line) => written.push(String(line)) > 0);
  log.level = level;
  onTestFinished(() => {
    log.level = "silent";
    spy.mockRestore();
  });
  return { text: () => written.join(""), lines: () => written.map((line) => JSON.parse(line)) };
}
