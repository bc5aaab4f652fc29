import { useQuery } from "@tanstack/react-query";
import dayjs from "dayjs";
import type { TFunction } from "i18next";
import type { EndpointInput } from "#core/contract/endpoints.ts";
import type { Language } from "#core/contract/languages.ts";
import type { Device, Track } from "#core/contract/schemas/crews.ts";
import { isPlaced } from "#core/survey/crews/position.ts";
import { call } from "#src/api/client.ts";
import { saveBlob } from "#src/api/download.ts";

/** Of all the devices together, for a replay. */
const POSITIONS_ON_MAP = 100_000;

export async function fetchTracks(asked: EndpointInput<"listTracks">["query"], signal?: AbortSignal): Promise<Track[]> {
  const tracks = [];
  for (let start: string | undefined; ;) {
    const { items, next } = await call("listTracks", { query: { ...asked, start } }, { signal, quiet: true });
    tracks.push(...items);
    if (!next) return tracks;
    start = next;
  }
}

export const today = (): string => dayjs().format("YYYY-MM-DD");

/** From midnight to midnight, in the browser's time zone. */
export const spanOf = (day: string) => ({ from: dayjs(day).valueOf(), to: dayjs(day).add(1, "day").valueOf() });

/** With no day, it waits. */
export function useDay(spaceId: string, day: string | null, deviceCount: number) {
  const most = Math.max(100, Math.floor(POSITIONS_ON_MAP / Math.max(deviceCount, 10)));
  return useQuery({
    queryKey: ["dayOfTracks", spaceId, day],
    enabled: day !== null,
    structuralSharing: false,
    gcTime: 0,
    queryFn: ({ signal }) => fetchTracks({ spaceId, ...spanOf(day!), most }, signal),
  });
}

/** It is fetched again each minute, since a device that was offline fills its track in afterwards. */
export function useTrackOfToday(device: Device | undefined) {
  return useQuery({
    queryKey: ["trackOfToday", device?.id],
    enabled: device !== undefined,
    structuralSharing: false,
    gcTime: 0,
    refetchInterval: 60_000,
    queryFn: ({ signal }) =>
      fetchTracks({ spaceId: device!.spaceId, deviceId: device!.id, ...spanOf(today()), most: 5000 }, signal),
  }).data?.[0];
}

const HEADINGS = ["name", "latitude", "longitude", "height", "time", "solution", "accuracy", "speed"];

/** Every position of a day that has a fix, unthinned. */
export async function saveTrack(t: TFunction, language: Language, device: Device, day: string): Promise<void> {
  const [[track], { csvFile, digitsIn }] = await Promise.all([
    fetchTracks({ spaceId: device.spaceId, deviceId: device.id, ...spanOf(day) }),
    import("#core/contract/spreadsheet.ts"),
  ]);
  const digits = digitsIn(language);
  const rows = (track?.positions ?? [])
    .filter(isPlaced)
    .map((position, at) => [
      `${device.simulated ? "SIM" : ""}${at + 1}`,
      digits(position.latitude, 9),
      digits(position.longitude, 9),
      digits(position.height, 3),
      new Date(position.time).toISOString(),
      position.solution === "unknown" ? "" : t(`notes.verdict.solution.${position.solution}`),
      digits(position.accuracy, 3),
      digits(position.speed, 2),
    ]);
  const { fileName, text } = csvFile(
    `${device.name} ${day}`,
    [HEADINGS.map((key) => t(`notes.crews.column.${key}`)), ...rows],
    language,
  );
  saveBlob(new Blob([text], { type: "text/csv" }), fileName);
}
