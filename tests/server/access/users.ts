import type { Area } from "./rules.ts";

export const users: Area = async () => ({});
