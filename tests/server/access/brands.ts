import type { Area } from "./rules.ts";

export const brands: Area = async () => ({});
