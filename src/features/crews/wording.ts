import type { TFunction } from "i18next";
import { Drone, type LucideIcon, SatelliteDish, Ship, Smartphone } from "lucide-react";
import { DEVICE_KINDS, type DeviceKind } from "#core/contract/crew-limits.ts";
import type { Condition } from "#core/survey/crews/watch.ts";
import type { Member } from "./use-crew.ts";

export const KIND_ICONS: Record<DeviceKind, LucideIcon> = {
  rover: SatelliteDish,
  drone: Drone,
  boat: Ship,
  phone: Smartphone,
};

export const kindOptions = (t: TFunction) => DEVICE_KINDS.map((kind) => [kind, t(`crews.kind.${kind}`)] as const);

const STALE_MS = 60_000;
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function durationText(t: TFunction, seconds: number): string {
  const [unit, size] = UNITS.find(([, own]) => seconds >= 2 * own) ?? ["second", 1];
  return t(`crews.duration.${unit}`, { amount: Math.max(0, Math.floor(seconds / size)) });
}

export const isStale = ({ last }: Member, time: number): boolean => !last || time - last.time > STALE_MS;

export const ageText = (t: TFunction, then: number, time: number): string =>
  t("crews.ago", { age: durationText(t, (time - then) / 1000) });

/** Its solution, or the accuracy of a phone that has none. */
export function solutionText(t: TFunction, { solution, accuracy }: NonNullable<Member["last"]>): string {
  if (solution !== "unknown") return t(`notes.verdict.solution.${solution}`);
  return accuracy
    ? t("crews.within", { metres: Number(accuracy.toPrecision(2)) })
    : t("notes.verdict.solution.unknown");
}

export function conditionText(t: TFunction, condition: Condition): string {
  if (condition.kind === "height") return t("crews.condition.height", { metres: condition.metres });
  if (condition.kind === "silence")
    return t("crews.condition.silence", { duration: durationText(t, condition.seconds) });
  if (condition.kind === "fix") return t(`crews.least.${condition.least}`);
  return t(`crews.when.${condition.kind}`);
}
