import type { Area } from "./rules.ts";

export const folders: Area = async () => ({});
