import type { Area } from "./rules.ts";

export const publicPages: Area = async () => ({});
