import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { EndpointInput } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { call } from "#src/api/client.ts";

export type EntryQuery = EndpointInput<"listEntries">["query"];

/** A folder's entries, a page at a time as the list is scrolled. */
export function useEntries(query: EntryQuery) {
  return useInfiniteQuery({
    queryKey: ["listEntries", query, "paged"],
    initialPageParam: 1,
    queryFn: ({ pageParam: page, signal }) =>
      call("listEntries", { query: { ...query, page, pageSize: LIMITS.pageSize } }, { signal, quiet: true }),
    getNextPageParam: ({ total }, pages) => (pages.length * LIMITS.pageSize < total ? pages.length + 1 : null),
    select: ({ pages }) => ({ entries: pages.flatMap(({ items }) => items), total: pages[0]!.total }),
    placeholderData: keepPreviousData,
  });
}
