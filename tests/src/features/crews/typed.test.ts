import { expect, it, vi } from "vitest";
import { readFence } from "#src/features/crews/typed.ts";

vi.mock("#src/i18n/i18n.ts", () => ({ i18n: { language: "en-US" } }));

it.each(["55.75, 37.6", "55,75 37,6", "37.6E 55.75N", "55.75,37.6,120", "55°45′ 37°36′"])(
  "reads the corner %s",
  (line) => expect(readFence(line)).toEqual({ fence: [[expect.closeTo(37.6, 9), 55.75]] }),
);

it.each(["1 55.75 37.6", "1,55.75,37.6", "55,75", "114.3, 30.5"])("refuses the corner %s", (line) =>
  expect(readFence(`55.7, 37.5\n\n${line}`).badLine).toBe(3),
);
