import { setImmediate as pause } from "node:timers/promises";
import { CREW_LIMITS } from "#core/contract/crew-limits.ts";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Track } from "#core/contract/schemas/crews.ts";
import type { Position } from "#core/survey/crews/position.ts";
import { withoutStrays } from "#core/survey/crews/strays.ts";
import { thinned } from "#core/survey/crews/track.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { HOUR, MINUTE } from "#server/platform/time.ts";
import { oldestKept, readCrew } from "./crews.ts";
import { inParts, tables } from "./tables.ts";

/** A stored minute has a line of JSON for each position, with these values, in no order of time. Append only. */
const STORED = [
  "time",
  "solution",
  "latitude",
  "longitude",
  "height",
  "accuracy",
  "speed",
  "heading",
  "satellites",
  "correctionAge",
  "battery",
] as const;

const lineOf = (position: Position) => `${JSON.stringify(STORED.map((key) => position[key]))}\n`;
const linesOf = (text: string) => text.split("\n").slice(0, -1);
const timeOf = (line: string) => Number.parseInt(line.slice(1), 10);
const minuteOf = (time: number) => Math.floor(time / MINUTE);

function positionOf(line: string): Position {
  const [values, position] = [JSON.parse(line) as unknown[], {} as Record<string, unknown>];
  for (const [at, key] of STORED.entries()) if (values[at] !== null) position[key] = values[at];
  return position as unknown as Position;
}

export interface Addition {
  deviceId: string;
  position: Position;
}

/** The first position to come for a moment is the one that stays. */
export async function addToTracks(db: Db, additions: Addition[]): Promise<("stored" | "repeated" | "tooDense")[]> {
  const minutes = new Map<string, { deviceId: string; minute: number; positions: string; times: Set<number> }>();
  const touched = additions.map(({ deviceId, position }) => {
    const minute = minuteOf(position.time);
    const key = `${deviceId} ${minute}`;
    return minutes.get(key) ?? minutes.set(key, { deviceId, minute, positions: "", times: new Set() }).get(key)!;
  });
  for (const part of inParts([...minutes.values()], 200)) {
    const rows = await tables(db)
      .selectFrom("trackMinutes")
      .selectAll()
      .where("deviceId", "in", [...new Set(part.map(({ deviceId }) => deviceId))])
      .where("minute", "in", [...new Set(part.map(({ minute }) => minute))])
      .execute();
    for (const { deviceId, minute, positions } of rows) {
      const own = minutes.get(`${deviceId} ${minute}`);
      if (own) Object.assign(own, { positions, times: new Set(linesOf(positions).map(timeOf)) });
    }
  }

  const outcomes = additions.map(({ position }, at) => {
    const minute = touched[at]!;
    if (minute.times.has(position.time)) return "repeated";
    if (minute.times.size >= CREW_LIMITS.positionsInMinute) return "tooDense";
    minute.times.add(position.time);
    minute.positions += lineOf(position);
    return "stored";
  });
  for (const part of inParts([...new Set(touched.filter((_, at) => outcomes[at] === "stored"))])) {
    await tables(db)
      .insertInto("trackMinutes")
      .values(part.map(({ deviceId, minute, positions }) => ({ deviceId, minute, positions })))
      .onConflict((conflict) =>
        conflict.columns(["deviceId", "minute"]).doUpdateSet((eb) => ({ positions: eb.ref("excluded.positions") })),
      )
      .execute();
  }
  return outcomes;
}

/** Read on either side, so that positions at the ends are judged with their neighbours. */
const CONTEXT_MINUTES = 2;
const MINUTES_AT_ONCE = 120;
const POSITIONS_IN_REPLY = 50_000;

async function readPositions(db: Db, deviceId: string, first: number, last: number): Promise<Position[]> {
  const positions: Position[] = [];
  for (let from = first; ;) {
    const rows = await tables(db)
      .selectFrom("trackMinutes")
      .selectAll()
      .where("deviceId", "=", deviceId)
      .where("minute", ">=", from)
      .where("minute", "<=", last)
      .orderBy("minute")
      .limit(MINUTES_AT_ONCE)
      .execute();
    for (const row of rows)
      positions.push(
        ...linesOf(row.positions)
          .map(positionOf)
          .sort((a, b) => a.time - b.time),
      );
    // Devices go on reporting while a day is read.
    await pause();
    if (rows.length < MINUTES_AT_ONCE) return positions;
    from = rows.at(-1)!.minute + 1;
  }
}

export async function listTracks(
  db: Db,
  { spaceId, to, deviceId, start, most, ...query }: ValidInput<"listTracks">["query"],
) {
  if (to < query.from || to - query.from > CREW_LIMITS.trackHours * HOUR)
    throw new ApiError("invalidRequest", { field: "to" });
  const from = Math.max(query.from, oldestKept(await readCrew(db, spaceId)));
  const devices = await tables(db)
    .selectFrom("devices")
    .select("id")
    .where("spaceId", "=", spaceId)
    .$if(deviceId !== undefined, (own) => own.where("id", "=", deviceId!))
    .where("id", ">=", start ?? "")
    .orderBy("id")
    .execute();

  const items: Track[] = [];
  const isAsked = ({ time }: Position) => time >= from && time < to;
  let read = 0;
  for (const { id } of devices) {
    if (read >= POSITIONS_IN_REPLY) return { items, next: id };
    const all = await readPositions(db, id, minuteOf(from) - CONTEXT_MINUTES, minuteOf(to) + CONTEXT_MINUTES);
    const believed = withoutStrays(all).filter(isAsked);
    read += all.length;
    if (believed.length === 0) continue;
    const strays = all.filter(isAsked).length - believed.length;
    items.push({ deviceId: id, positions: most ? thinned(believed, most) : believed, strays });
  }
  return { items, next: null };
}
