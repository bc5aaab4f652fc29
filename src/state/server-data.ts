import { QueryClient, queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { create } from "zustand";
import type { EndpointInput, EndpointKey, EndpointReply } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { LiveEvent } from "#core/contract/schemas/files.ts";
import { call } from "#src/api/client.ts";
import { listenToLiveEvents } from "#src/api/live-events.ts";

/** Live events say when a reply is stale, so nothing expires by the clock. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: "always", refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

/** Quiet, because each list and panel shows its own failure. */
export function replyOptions<Key extends EndpointKey>(key: Key, input?: EndpointInput<Key>) {
  return queryOptions({ queryKey: [key, input], queryFn: ({ signal }) => call(key, input, { signal, quiet: true }) });
}

/** With a null input it waits. */
export function useReply<Key extends EndpointKey>(key: Key, input: EndpointInput<Key> | null) {
  return useQuery({ ...replyOptions(key, input ?? undefined), enabled: input !== null });
}

type ListKey = { [Key in EndpointKey]: EndpointReply<Key> extends { items: unknown[] } ? Key : never }[EndpointKey];

/** Every page of a list. `prepare` has the items before anyone else does. */
export function useList<Key extends ListKey>(
  key: Key,
  input: EndpointInput<Key> | null,
  prepare?: (items: EndpointReply<Key>["items"]) => Promise<EndpointReply<Key>["items"]>,
) {
  return useQuery({
    queryKey: [key, input, "whole"],
    enabled: input !== null,
    async queryFn({ signal }): Promise<EndpointReply<Key>["items"]> {
      const items = [];
      for (let page = 1; ; page++) {
        const query = { ...(input as { query: object }).query, page, pageSize: LIMITS.pageSize };
        const reply = await call(key, { ...input, query } as EndpointInput<Key>, { signal, quiet: true });
        items.push(...reply.items);
        if (reply.items.length < LIMITS.pageSize) break;
      }
      const whole = items as EndpointReply<Key>["items"];
      return prepare ? prepare(whole) : whole;
    },
  });
}

const FILE_LISTS: EndpointKey[] = ["listEntries", "listFolderTypes", "listTrash", "listActivity", "getSpaceUsage"];
const SHARES: EndpointKey[] = ["listShares", "listSharesOf"];
const FOLDERS: EndpointKey[] = [
  ...FILE_LISTS,
  ...SHARES,
  "getFolder",
  "getFolderTree",
  "findPhoto",
  "listPhotoSources",
];
const MAP: EndpointKey[] = ["listKmlOverlays", "getMapInfo", "listSurveyDates"];

const EXPORTS: EndpointKey[] = ["listExports", "listOutdatedCopies"];

const ROADS: EndpointKey[] = ["listRoads", "getRoad", "judgeRoad"];

const STALE_AFTER: Record<LiveEvent["subject"], EndpointKey[]> = {
  space: ["listSpaces"],
  project: [...FOLDERS, ...ROADS, ...MAP, ...EXPORTS, "listProjects", "getProject", "getReviewSettings"],
  folder: [...FOLDERS, ...ROADS, ...MAP, "listProjects", "getProject"],
  file: [...FOLDERS, ...ROADS, "listKmlOverlays", "listFiles", "listFileVersions", "listSpaces"],
  import: ["listImports", "getImport"],
  layer: [
    ...FILE_LISTS,
    ...ROADS,
    ...EXPORTS,
    "getMapInfo",
    "listSurveyDates",
    "listLayers",
    "listPhotoTasks",
    "listLayerVersions",
    "listLayerHistory",
    "listProjects",
    "getProject",
  ],
  export: EXPORTS,
  format: ["listFormats"],
  // Not the invitations: an admin who has just been lowered may no longer list them.
  group: ["listSpaces", "listGroups", "listMembers", "previewInvitation", "listOpenWarnings"],
  share: SHARES,
  terrain: [],
  archive: [],
  order: [
    "listOrders",
    "listOwnOrders",
    "listManagedOrders",
    "getOrder",
    "getVipInfo",
    "getSpaceInfo",
    "listOffers",
    "listPlans",
    "getSaleSettings",
  ],
  device: ["listDevices", "getCrewSettings"],
  warning: ["listWarnings", "listWarningRecords", "listOpenWarnings"],
};

export async function refresh(...subjects: LiveEvent["subject"][]): Promise<void> {
  const keys = new Set<unknown>(subjects.flatMap((subject) => STALE_AFTER[subject]));
  const stale = { predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => keys.has(queryKey[0]) };
  // A first fetch that is under way may have been answered before the change, and invalidating would not restart it.
  await queryClient.cancelQueries(stale);
  await queryClient.invalidateQueries(stale);
}

/** A write, which refreshes what it changes without waiting for the live event. */
export function useWrite<Key extends EndpointKey>(key: Key, subjects: LiveEvent["subject"][], { quiet = false } = {}) {
  return useMutation({
    // One at a time, so that quick clicks reach the server in their order.
    scope: { id: key },
    mutationFn: (input: EndpointInput<Key>) => call(key, input, { quiet }),
    onSuccess: () => refresh(...subjects),
  });
}

/** Goes on after a call that succeeds, even if its caller has left the screen. A failure has been shown already. */
export function attempt<Reply>(calling: Promise<Reply>, onSuccess?: (reply: Reply) => void): void {
  calling.then(onSuccess, () => {});
}

export const useConnection = create(() => ({ connected: true }));

/** Events that come together are answered together. */
const GATHER_MS = 40;
/** Under a stream of events, such as a folder going up, lists are fetched this often and no more. */
const REST_MS = 1000;

const changed = new Set<LiveEvent["subject"]>();
let refreshing = false;

/** One refresh at a time: each would otherwise cancel the last. */
async function drain(): Promise<void> {
  refreshing = true;
  for (let round = 0; changed.size > 0; round++) {
    await new Promise((done) => setTimeout(done, round < 3 ? GATHER_MS : REST_MS));
    const gathered = [...changed];
    changed.clear();
    await refresh(...gathered);
    await new Promise((done) => setTimeout(done, 5 * GATHER_MS));
  }
  refreshing = false;
}

export function refreshSoon(...subjects: LiveEvent["subject"][]): void {
  for (const subject of subjects) changed.add(subject);
  if (!refreshing) void drain();
}

export function useLiveUpdates(): void {
  useEffect(
    () =>
      listenToLiveEvents({
        onEvent: ({ subject }) => refreshSoon(subject),
        onReconnect() {
          refreshSoon(...(Object.keys(STALE_AFTER) as LiveEvent["subject"][]));
          void queryClient.refetchQueries({ type: "active", predicate: ({ state }) => state.status === "error" });
        },
        onConnection: (connected) => useConnection.setState({ connected }),
      }),
    [],
  );
}
