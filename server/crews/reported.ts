import { z } from "zod";
import { CREW_LIMITS } from "#core/contract/crew-limits.ts";
import type { ReportedPosition } from "#core/contract/schemas/crews.ts";
import type { Position } from "#core/survey/crews/position.ts";
import { solutionOf } from "#core/survey/quality/solution.ts";

const METRES_PER_KNOT = 1852 / 3600;
/** Seconds reach this in the year 5138, and milliseconds passed it in 1973. */
const LEAST_MILLISECONDS = 1e11;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?)(Z|[+\- ]\d\d(?::?\d\d)?)?$/i;

/** NaN where it cannot be read. A time with no offset is in UTC. */
function timeOf(time: ReportedPosition["time"]): number {
  if (time === undefined || time === null) return Date.now();
  if (typeof time === "number" || /^\d+(?:\.\d+)?$/.test(time))
    return Math.round(Number(time) < LEAST_MILLISECONDS ? Number(time) * 1000 : Number(time));
  const [, day, clock, zone = "Z"] = ISO_TIME.exec(time) ?? [];
  // An unescaped plus in a query arrives as a blank.
  return Date.parse(
    `${day}T${clock}${zone.length === 1 ? "Z" : zone.replace(" ", "+").replace(":", "").padEnd(5, "0")}`,
  );
}

/** Phones send −1 for what they do not know. */
const upTo = (most: number, value?: number | null) =>
  typeof value === "number" && value >= 0 && value <= most ? value : undefined;

function positionOf(reported: ReportedPosition): Position {
  return {
    time: timeOf(reported.time),
    solution: reported.solution ?? "unknown",
    latitude: reported.latitude ?? undefined,
    longitude: reported.longitude ?? undefined,
    height: reported.height ?? undefined,
    accuracy: upTo(1e7, reported.accuracy),
    speed: upTo(400, reported.speed),
    heading: upTo(360, reported.heading),
    satellites: upTo(255, reported.satellites),
    correctionAge: upTo(1e5, reported.correctionAge),
    battery: upTo(100, reported.battery),
  };
}

/** In a batch, each needs its own time: given the same one, all but the first would be dropped as repeats. */
export const positionsOf = (batch: ReportedPosition[]): Position[] =>
  batch.map((reported) => positionOf(batch.length > 1 ? { ...reported, time: reported.time ?? NaN } : reported));

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d{1,2})?$/i;

/** A phone may write a decimal comma, as its language does. */
const numberOf = (text = "") => (NUMBER.test(text.trim()) ? Number(text.replace(",", ".")) : undefined);

/** Nothing where a comma could as well be a decimal mark. */
function pairOf(text: string): string[] {
  const parts = text.split(",");
  return parts.length === 2 || parts.slice(0, 2).every((part) => part.includes(".")) ? parts : [];
}

export interface Reported {
  token: string;
  positions: Position[];
}

/** The OsmAnd protocol, from a query or a form. */
export function readOsmand(parameters: URLSearchParams): Reported {
  const text = (...names: string[]) => names.map((name) => parameters.get(name)?.trim()).find(Boolean);
  const number = (...names: string[]) => numberOf(text(...names));
  const [latitude, longitude] = text("location") ? pairOf(text("location")!) : [text("lat"), text("lon")];
  const knots = number("speed");
  const position = positionOf({
    time: text("timestamp"),
    solution: /^(?:0|false)$/i.test(text("valid") ?? "") ? "none" : solutionOf(text("solution") ?? "", false),
    latitude: numberOf(latitude),
    longitude: numberOf(longitude),
    height: number("altitude"),
    accuracy: number("accuracy"),
    speed: knots && Number((knots * METRES_PER_KNOT).toFixed(3)),
    heading: number("bearing", "heading"),
    satellites: number("sat", "satellites"),
    battery: number("batt"),
  });
  return { token: text("id", "deviceid") ?? "", positions: [position] };
}

const measure = z.number().optional().catch(undefined);
const location = z
  .object({
    timestamp: z.union([z.string(), z.number()]),
    coords: z.object({
      latitude: z.number(),
      longitude: z.number(),
      altitude: measure,
      accuracy: measure,
      speed: measure,
      heading: measure,
    }),
    battery: z.object({ level: measure }).optional().catch(undefined),
  })
  .nullable()
  .catch(null);

/** Traccar Client's JSON, from version 9 on. */
export const traccarReport = z
  .object({
    device_id: z.union([z.string(), z.number()]).optional(),
    location: z.union([z.array(location).max(CREW_LIMITS.positionsAtOnce), location]),
  })
  .transform(({ device_id: token = "", location: given }): Reported => {
    const positions = [given].flat().map((each) => {
      if (!each) return positionOf({});
      const { altitude: height, ...coordinates } = each.coords;
      const level = each.battery?.level;
      return positionOf({ ...coordinates, height, time: each.timestamp, battery: level && Math.round(level * 100) });
    });
    return { token: String(token), positions };
  });
