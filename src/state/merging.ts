import type { MergeRequest } from "./panels.ts";

/** By import: what the user has asked to be done with its layer, once that has arrived. Null: to leave it apart. */
export const awaitedMerges = new Map<string, Omit<MergeRequest, "sourceId"> | null>();
