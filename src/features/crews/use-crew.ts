import { useSelector } from "@xstate/react";
import { useMemo } from "react";
import { createActor } from "xstate";
import { create } from "zustand";
import type { Device } from "#core/contract/schemas/crews.ts";
import type { Fence } from "#core/survey/crews/fence.ts";
import type { Place, Position } from "#core/survey/crews/position.ts";
import { momentOf } from "#core/survey/crews/track.ts";
import { replayMachine } from "#machines/crews/replay-machine.ts";
import { useDrawerPath } from "#src/state/address.ts";
import { useCrewDrawer } from "#src/state/crews.ts";
import { useList, useReply } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { type Sighting, useLive, useNow } from "./live.ts";
import { spanOf, today, useDay } from "./tracks.ts";

export const replay = createActor(replayMachine, { input: { now: Date.now } }).start();

export const RECORDS_IN_PAGE = 50;

export const useCrewChoices = create(() => ({
  /** The one that is replayed. */
  day: today(),
  records: { state: "open" as "open" | "all", day: "", page: 1 },
  /** The map keeps the open device in view. */
  follows: true,
  /** Of the warning that is being edited. */
  draft: null as { id?: string; fence: Fence } | null,
}));

export const useDevices = () => useList("listDevices", { query: { spaceId: useSpace().id } });
export const useWarnings = () => useList("listWarnings", { query: { spaceId: useSpace().id } });

/** Null in another drawer. */
export function useCrewTab() {
  const tab = useCrewDrawer((drawer) => drawer.tab);
  return useDrawerPath() === "/crew" ? tab : null;
}

/** Those that the list is filtered to, a replayed day's, or else the open ones. */
export function useRecords() {
  const [tab, { id: spaceId }] = [useCrewTab(), useSpace()];
  const [{ state, day, page }, replayed] = [
    useCrewChoices(({ records }) => records),
    useCrewChoices((choices) => choices.day),
  ];
  const filter =
    tab === "records"
      ? { state, ...(day && spanOf(day)) }
      : tab === "replay"
        ? spanOf(replayed)
        : { state: "open" as const };
  const paging = tab === "records" ? { page, pageSize: RECORDS_IN_PAGE } : { pageSize: 200 };
  return {
    filter: { spaceId, ...filter },
    query: useReply("listWarningRecords", { query: { spaceId, ...filter, ...paging } }),
  };
}

export function useReplayedDay() {
  const [day, isOpen] = [useCrewChoices((choices) => choices.day), useCrewTab() === "replay"];
  return useDay(useSpace().id, isOpen ? day : null, useDevices().data?.length ?? 0);
}

export interface Member extends Omit<Sighting, "trail"> {
  device: Device;
  /** Where it is drawn. */
  at?: Place;
  track: Position[];
  past: number;
}

/** The space's devices as they are now, or as they were at the replay's moment, and that time. */
export function useCrew(): { members: Member[]; time: number } {
  const [devices, { sightings }, now, tracks] = [useDevices().data, useLive(), useNow(), useReplayedDay().data];
  const isReplay = useCrewTab() === "replay";
  const moment = useSelector(replay, ({ context }) => context.time);
  const members = useMemo(() => {
    const trackOf = new Map(tracks?.map(({ deviceId, positions }) => [deviceId, positions]));
    return (devices ?? []).flatMap((device): Member | [] => {
      const track = trackOf.get(device.id);
      if (isReplay) return track ? { device, trouble: null, track, past: 0, ...momentOf(track, moment) } : [];
      const { trail = [], trouble = null, last, place } = sightings.get(device.id) ?? {};
      return { device, trouble, last, place, at: place, track: trail, past: trail.length };
    });
  }, [devices, sightings, tracks, isReplay, moment]);
  return { members, time: isReplay ? moment : now };
}
