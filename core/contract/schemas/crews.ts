import { z } from "zod";
import { type Position, REFUSALS } from "#core/survey/crews/position.ts";
import { type Condition, LEAST_SOLUTIONS, WARNING_KINDS } from "#core/survey/crews/watch.ts";
import { SOLUTIONS } from "#core/survey/quality/solution.ts";
import { CREW_LIMITS, DEVICE_KINDS } from "#core/contract/crew-limits.ts";
import { id, name, timestamp } from "./common.ts";

/** Milliseconds since 1970. */
const moment = z.int();

export const device = z.object({
  id,
  spaceId: id,
  name: z.string(),
  kind: z.enum(DEVICE_KINDS),
  simulated: z.boolean(),
  /** A member's browser, which reports only while they share its position. */
  personal: z.boolean(),
  /** False once its token has been revoked. */
  active: z.boolean(),
  createdBy: id,
  createdAt: timestamp,
});
export type Device = z.infer<typeof device>;

/** The token is shown this once. `now` lets a device whose clock is wrong set it. */
export const deviceWithToken = device.extend({ token: z.string(), now: moment });

const MEASURES = [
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
const measuresOf = <Schema>(schema: Schema) =>
  Object.fromEntries(MEASURES.map((key) => [key, schema])) as Record<(typeof MEASURES)[number], Schema>;

const position = z.object({
  time: moment,
  solution: z.enum(SOLUTIONS),
  ...measuresOf(z.number().optional()),
}) satisfies z.ZodType<Position>;

/** Ranges are judged for each position by itself, so that a bad one does not hold up a device's whole backlog. */
export const reportedPosition = z.strictObject({
  /** ISO 8601 with its offset, or seconds or milliseconds since 1970. Only a lone position may leave it out, for now. */
  time: z.union([z.number(), z.string().max(40)]).nullish(),
  solution: z.enum(SOLUTIONS).nullish(),
  ...measuresOf(z.number().nullish()),
});
export type ReportedPosition = z.infer<typeof reportedPosition>;

export const receipt = z.object({
  /** Those that are now in the track, and were not before. */
  stored: z.int(),
  repeated: z.int(),
  refused: z.array(z.object({ index: z.int(), reason: z.enum(REFUSALS) })),
});
export type Receipt = z.infer<typeof receipt>;

const deviceNews = z.object({
  deviceId: id,
  heardAt: moment,
  positions: z.array(position),
  /** What was wrong with the newest position that it sent. */
  trouble: z.enum([...REFUSALS, "stray"]).nullable(),
});
export type DeviceNews = z.infer<typeof deviceNews>;

export const crewNews = z.object({
  /** Pass it as `after` next time. */
  sequence: z.int(),
  now: moment,
  /** True when this is each device's last position, and not all that came after `after`. */
  afresh: z.boolean(),
  news: z.array(deviceNews),
});
export type CrewNews = z.infer<typeof crewNews>;

export const track = z.object({
  deviceId: id,
  positions: z.array(position),
  /** How many were left out as impossible. */
  strays: z.int(),
});
export type Track = z.infer<typeof track>;

export const crewSettings = z.strictObject({ keepDays: z.int().min(1).max(CREW_LIMITS.keepDays) });

const fence = z
  .array(z.tuple([z.number().min(-180).max(180), z.number().min(-85).max(85)]))
  .min(3)
  .max(CREW_LIMITS.fenceCorners);
const margin = z.number().min(0).max(1000).default(CREW_LIMITS.usualMargin);
const within = fence.nullable().default(null);

const condition = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["enter", "leave"]), fence, margin }),
  z.strictObject({ kind: z.literal("height"), fence: within, metres: z.number().min(-1000).max(50_000), margin }),
  z.strictObject({
    kind: z.literal("fix"),
    fence: within,
    least: z.enum(LEAST_SOLUTIONS).default("fixed"),
    seconds: z.number().min(0).max(3600).default(5),
  }),
  z.strictObject({ kind: z.literal("silence"), fence: within, seconds: z.number().min(10).max(604_800) }),
]) satisfies z.ZodType<Condition>;

export const warningFields = z.strictObject({
  name,
  condition,
  /** The kinds of device that it watches. */
  deviceKinds: z
    .array(z.enum(DEVICE_KINDS))
    .min(1)
    .max(DEVICE_KINDS.length)
    .default([...DEVICE_KINDS]),
  enabled: z.boolean().default(true),
});
export type WarningFields = z.infer<typeof warningFields>;

export const warning = z.object({ ...warningFields.shape, id, spaceId: id, createdAt: timestamp });
export type Warning = z.infer<typeof warning>;

/** It keeps the names that the warning and the device had, and outlives both. */
export const warningRecord = z.object({
  id,
  spaceId: id,
  warningId: id,
  warningName: z.string(),
  kind: z.enum(WARNING_KINDS),
  deviceId: id,
  deviceName: z.string(),
  simulated: z.boolean(),
  /** When it happened, which for a device that was offline is before `createdAt`. */
  time: timestamp,
  latitude: z.number().nullable(),
  longitude: z.number().nullable(),
  height: z.number().nullable(),
  solution: z.enum(SOLUTIONS),
  createdAt: timestamp,
  acknowledgedAt: timestamp.nullable(),
  /** A name. */
  acknowledgedBy: z.string().nullable(),
});
export type WarningRecord = z.infer<typeof warningRecord>;
