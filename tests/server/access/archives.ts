import type { Area } from "./rules.ts";

export const archives: Area = async () => ({});
