import { afterEach, expect, it, vi } from "vitest";
import { timestamp } from "#server/platform/time.ts";

afterEach(() => void vi.useRealTimers());

it("keeps rising through a small step back of the clock, and follows a large one", () => {
  const stampAt = (time: string) => (vi.setSystemTime(`2040-01-${time}Z`), timestamp().slice(8, -1));
  expect(["09T10:00:05", "09T10:00:05", "09T10:00:01", "02T08:00:00"].map(stampAt)).toEqual([
    "09T10:00:05.000",
    "09T10:00:05.001",
    "09T10:00:05.002",
    "02T08:00:00.000",
  ]);
});
