import { useQuery } from "@tanstack/react-query";
import type { EndpointInput, EndpointKey } from "#core/contract/endpoints.ts";
import { replyOptions } from "#src/state/server-data.ts";

/** No live event tells of a changed plan, of a term that has run out, or of an order in another's space. */
export const FRESH = { staleTime: 0, refetchInterval: 30_000, refetchOnWindowFocus: true };

export function useFreshReply<Key extends EndpointKey>(key: Key, input?: EndpointInput<Key>) {
  return useQuery({ ...replyOptions(key, input), ...FRESH });
}
