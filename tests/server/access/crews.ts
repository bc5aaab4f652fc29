import type { Area } from "./rules.ts";

export const crews: Area = async () => ({});
