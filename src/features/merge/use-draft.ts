import { useMemo, useState } from "react";
import type { Limits } from "#core/survey/compare/gauge.ts";
import { planMerge } from "#core/survey/merge/merge.ts";
import { type Repeat, type RepeatChoice, suggestedFor } from "#core/survey/merge/plan-additions.ts";
import type { Merging } from "#core/survey/merge/prepare.ts";
import { type Extended, usuallyExtended } from "#core/survey/merge/reaches.ts";
import {
  choicesOfDiffering,
  type Differing,
  type DifferingChoice,
  usuallyRemoves,
} from "#core/survey/merge/replace.ts";

interface Chosen {
  /** By the id of the new shot. */
  repeats: ReadonlyMap<number, RepeatChoice>;
  /** By the id of the layer's feature. */
  differing: ReadonlyMap<number, DifferingChoice>;
  /** With the steps that it was chosen among, which a colleague may change. */
  extended?: { among: string; places: Extended };
  removesLacking?: boolean;
  keepsSteps?: boolean;
}

/** The plan of a merge, and the user's choices in it. Null without `merging`. */
export function useDraft(merging: Merging | null, limits: Limits) {
  const [chosen, setChosen] = useState<Chosen>({ repeats: new Map(), differing: new Map() });
  const among = useMemo(() => JSON.stringify(merging?.target.steps), [merging]);
  const places = chosen.extended && chosen.extended.among === among ? chosen.extended.places : undefined;
  const plan = useMemo(
    () => merging && planMerge(merging, places ?? usuallyExtended(merging), chosen.keepsSteps),
    [merging, places, chosen.keepsSteps],
  );
  if (!merging || !plan) return null;

  const change = (part: Partial<Chosen>) => setChosen({ ...chosen, ...part });
  return {
    merging,
    plan,
    limits,
    choiceOf: (repeat: Repeat) => chosen.repeats.get(repeat.shot.id) ?? suggestedFor(repeat, limits),
    settle: (each: Differing) =>
      choicesOfDiffering(each).find((choice) => choice === chosen.differing.get(each.now.id)) ??
      choicesOfDiffering(each)[0]!,
    removesLacking: chosen.removesLacking ?? (plan.replacement !== null && usuallyRemoves(plan.replacement)),
    chooseRepeats: (choices: [number, RepeatChoice][]) => change({ repeats: new Map([...chosen.repeats, ...choices]) }),
    chooseDiffering: (choices: [number, DifferingChoice][]) =>
      change({ differing: new Map([...chosen.differing, ...choices]) }),
    extend: (at: number, wanted: boolean) => {
      const others = [...plan.extended].filter((each) => each !== at);
      change({ extended: { among, places: new Set(wanted ? [...others, at] : others) } });
    },
    keepSteps: (keepsSteps: boolean) => change({ keepsSteps }),
    removeLacking: (removesLacking: boolean) => change({ removesLacking }),
  };
}

export type Draft = NonNullable<ReturnType<typeof useDraft>>;
