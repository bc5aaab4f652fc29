import type { Area } from "./rules.ts";

export const shares: Area = async () => ({});
