import { useSelector } from "@xstate/react";
import { useEffect, useState } from "react";
import { createActor, fromPromise } from "xstate";
import { create } from "zustand";
import type { CrewNews, DeviceNews } from "#core/contract/schemas/crews.ts";
import { isPlaced, type Placed, type Position } from "#core/survey/crews/position.ts";
import { newsMachine } from "#machines/crews/news-machine.ts";
import { call } from "#src/api/client.ts";
import { attempt } from "#src/state/server-data.ts";
import { fetchTracks } from "./tracks.ts";

const TRAIL_MS = 5 * 60_000;

/** A device as it was last heard, or as it was at a replay's moment. */
export interface Sighting extends Pick<DeviceNews, "trouble"> {
  last?: Position;
  place?: Placed;
  trail: Position[];
}

/** `offset` is what to add to this browser's clock to get the server's. */
export const useLive = create(() => ({ spaceId: "", sightings: new Map<string, Sighting>(), offset: 0 }));

function joined(before: Sighting | undefined, positions: Position[], trouble: Sighting["trouble"]): Sighting {
  const known = before?.trail ?? [];
  const all =
    (positions[0]?.time ?? Infinity) > (known.at(-1)?.time ?? 0)
      ? [...known, ...positions]
      : [...new Map([...positions, ...known].map((each) => [each.time, each])).values()].sort(
          (a, b) => a.time - b.time,
        );
  const last = all.at(-1);
  const trail = all.filter(({ time }) => time > last!.time - TRAIL_MS);
  return { trouble, last, place: all.findLast(isPlaced) ?? before?.place, trail };
}

async function fillTrails(spaceId: string, now: number): Promise<void> {
  const tracks = await fetchTracks({ spaceId, from: now - TRAIL_MS, to: now, most: 100 });
  if (useLive.getState().spaceId !== spaceId) return;
  const sightings = new Map(useLive.getState().sightings);
  for (const { deviceId, positions } of tracks) {
    const own = sightings.get(deviceId);
    if (own?.last)
      sightings.set(
        deviceId,
        joined(
          own,
          positions.filter(({ time }) => time < own.last!.time),
          own.trouble,
        ),
      );
  }
  useLive.setState({ sightings });
}

function hear(spaceId: string, { afresh, news, now }: CrewNews): void {
  if (!afresh && news.length === 0) return;
  const sightings = new Map(afresh ? [] : useLive.getState().sightings);
  for (const { deviceId, positions, trouble } of news) {
    const before = sightings.get(deviceId);
    // News steps back only from a position that was dated ahead, which must not hold the marker.
    const trail = before?.trail.filter(({ time }) => time < (positions[0]?.time ?? Infinity)) ?? [];
    sightings.set(deviceId, joined(before && { ...before, trail }, positions, trouble));
  }
  useLive.setState({ spaceId, sightings, offset: now - Date.now() });
  if (afresh && news.some(({ heardAt }) => heardAt > now - TRAIL_MS)) attempt(fillTrails(spaceId, now));
}

const follower = createActor(
  newsMachine.provide({
    actors: { ask: fromPromise(({ input: query, signal }) => call("getCrewNews", { query }, { signal, quiet: true })) },
    actions: { hear: (_, { spaceId, news }) => hear(spaceId, news) },
  }),
).start();

/** Follows a space's devices while the caller is mounted and the tab can be seen. With null, none. */
export function useFollowing(spaceId: string | null): void {
  useEffect(() => {
    if (!spaceId) return;
    const decide = () => follower.send(document.hidden ? { type: "rest" } : { type: "follow", spaceId });
    decide();
    document.addEventListener("visibilitychange", decide);
    return () => {
      document.removeEventListener("visibilitychange", decide);
      follower.send({ type: "rest" });
    };
  }, [spaceId]);
}

export const useFollowingFailure = () => useSelector(follower, ({ context }) => context.failure);

/** The server's time, to the second. */
export function useNow(): number {
  const [now, setNow] = useState(() => Date.now() + useLive.getState().offset);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now() + useLive.getState().offset), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
