import type { Harness } from "#machines/harness.ts";

export const ORDER_HARNESSES: Harness[] = [];
