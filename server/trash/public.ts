export type { Purger } from "./purge.ts";
