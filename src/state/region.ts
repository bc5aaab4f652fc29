import { useSelector } from "@xstate/react";
import { useLanguage } from "./language.ts";
import { regionActor } from "./region-actor.ts";

export function useRegions() {
  const snapshot = useSelector(regionActor, (whole) => whole);
  const { language } = useLanguage();
  const options = snapshot.context.regions.map(({ prefix, names }): [string, string] => [prefix, names[language]]);
  return {
    ...snapshot.context,
    step: snapshot.value,
    changing: snapshot.hasTag("changing"),
    /** Prefix and name. Empty where there is nothing to choose between. */
    options: options.length > 1 ? options : [],
    nameOf: (prefix: string) => options.find(([each]) => each === prefix)?.[1] ?? prefix,
  };
}

export const chooseRegion = (prefix: string): void => regionActor.send({ type: "choose", prefix });
export const confirmRegion = (): void => regionActor.send({ type: "confirm" });
export const stayInRegion = (): void => regionActor.send({ type: "stay" });
