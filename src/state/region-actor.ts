import { createActor, fromPromise } from "xstate";
import { LIMITS } from "#core/contract/limits.ts";
import { regionMachine, type Unfinished } from "#machines/region/region-machine.ts";
import { callUnreported, changeRegion } from "#src/api/client.ts";
import { currentRegion, forgetPlace, sessionStore } from "#src/api/storage.ts";
import { countUnfinished, hasUnkeptWork, takeUpWork } from "./unfinished-work.ts";

const LOOK_EVERY_MS = 20;

async function keepUnfinished({ signal }: { signal: AbortSignal }): Promise<void> {
  while (hasUnkeptWork() && !signal.aborted) await new Promise((later) => setTimeout(later, LOOK_EVERY_MS));
}

export const regionActor = createActor(
  regionMachine.provide({
    actors: {
      // From the server of the pages, so that the way out of a region does not depend on that region.
      fetchRegions: fromPromise(async ({ signal }) => {
        const query = { type: "region", pageSize: LIMITS.pageSize } as const;
        return (await callUnreported("selectDictionary", { query }, { signal, region: "" })).items;
      }),
      askRegion: fromPromise<unknown, { prefix: string }>(({ input, signal }) =>
        callUnreported("changeCurrentRegion", { body: input }, { signal, region: input.prefix }),
      ),
      countUnfinished: fromPromise<Unfinished, undefined>(async () => countUnfinished()),
      keepUnfinished: fromPromise<unknown, undefined>(keepUnfinished),
    },
    actions: {
      enter(_, { prefix }) {
        // First, so that nothing meant for this region is sent after the prefix has changed.
        takeUpWork(null);
        changeRegion(prefix);
        forgetPlace();
        sessionStore.providerVisit.set(null);
        // Back could bring this page out of the browser's cache as it is now, with nothing running.
        window.addEventListener("pageshow", () => location.reload());
        location.replace("/");
      },
    },
  }),
  { input: { current: currentRegion() } },
);

/** The prefix is the next region's by then, so a late reply from the last must not sign in or out, or take up work. */
export const isLeavingRegion = (): boolean => regionActor.getSnapshot().matches("left");
