import { useEffect } from "react";
import type { EndpointKey } from "#core/contract/endpoints.ts";
import { queryClient } from "#src/state/server-data.ts";

const reload = (key: EndpointKey) => void queryClient.invalidateQueries({ queryKey: [key] });

/** No live event reaches this page, so replies are fetched anew on arrival, and by the returned function. */
export function useFresh(key: EndpointKey): () => void {
  useEffect(() => reload(key), [key]);
  return () => reload(key);
}
