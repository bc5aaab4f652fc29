import type { Area } from "./rules.ts";

export const orders: Area = async () => ({});
