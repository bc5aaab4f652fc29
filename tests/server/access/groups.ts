import type { Area } from "./rules.ts";

export const groups: Area = async () => ({});
