import { Refusal } from "#core/geodesy/refusal.ts";
import type { Habits } from "#core/survey/drawing/typed-numbers.ts";
import { type Anchor, shiftBetween } from "./anchors.ts";
import type { Bench } from "./bench.ts";
import { convertedBy } from "./chain.ts";
import { conversionFrom, conversionTo, geoidStep } from "./conversions.ts";
import { bedOf } from "./draft-bed.ts";
import { reachOf } from "./draft-reach.ts";
import { type DraftField, draftOfStep, planUnits, type StepDraft } from "./draft.ts";
import type { Reach, Shift, Step } from "./step.ts";
import { formReader, type FormReader } from "#core/survey/drawing/typed-form.ts";

type Form = FormReader<DraftField>;
type Own<Kind> = Omit<Kind, keyof Reach>;

/** The pair that a tie stands for, where the form has left one or both to be guessed. */
export function tiedAnchors({ from, to }: NonNullable<StepDraft["tie"]>, anchors: Anchor[]) {
  const shot = anchors.find(({ key }) => key === from) ?? anchors.find(({ kind }) => kind !== "control");
  return { from: shot, to: anchors.find(({ key }) => key === (to || shot?.known)) };
}

function shiftOf(draft: StepDraft, bench: Bench, anchors: Anchor[], form: Form): Own<Shift> | null {
  const { job, site } = bench;
  if (!draft.tie) {
    const [was, per] = [bench.steps[bench.at], planUnits(site)];
    const shown = was?.kind === "shift" && draftOfStep(was, site).typed;
    const isKept = (axis: "north" | "east" | "height") => shown && shown[axis] === draft.typed[axis];
    // A length that was not retyped keeps all its digits.
    const [north, east, height] = (["north", "east", "height"] as const).map((axis) =>
      isKept(axis) ? (was as Shift)[axis] : form.length(axis, 0) / (axis === "height" ? 1 : per[axis]),
    ) as [number, number, number];
    const tie = isKept("north") && isKept("east") && isKept("height") && (was as Shift).tie;
    return north === 0 && east === 0 && height === 0
      ? null
      : { kind: "shift", north, east, height, ...(tie && { tie }) };
  }
  const { from, to } = tiedAnchors(draft.tie, anchors);
  if (!from) return null;
  const position = to?.position ?? {
    north: draft.inPlan ? form.coordinate("knownNorth", "north") : NaN,
    east: draft.inPlan ? form.coordinate("knownEast", "east") : NaN,
    height: draft.inPlan ? form.length("knownHeight", NaN) : form.length("knownHeight"),
  };
  const shift = shiftBetween(job, from, to ?? { position });
  const [north, east] = draft.inPlan ? [shift.north, shift.east] : [0, 0];
  const height = draft.inHeight ? shift.height || 0 : 0;
  const known = to?.name ?? [position.north, position.east, position.height].filter(Number.isFinite).join(", ");
  return { kind: "shift", north, east, height, tie: { shot: from.name, known } };
}

function stepOf(draft: StepDraft, bench: Bench, anchors: Anchor[], reach: Reach, form: Form): Step | null {
  const { kind, geoid, system } = draft;
  if (kind === "geoid" || kind === "conversion") {
    const [{ placement }, isWhole] = [bench, draft.scope === "all"];
    if (!placement) throw new Refusal("stepNeedsPlacement", { step: bench.at + 1 });
    if (kind === "geoid") return geoid && geoidStep(placement, geoid, isWhole ? undefined : reach);
    return (
      system &&
      (isWhole ? conversionTo(placement, system, draft.ellipsoidal) : conversionFrom(system, placement, reach))
    );
  }
  const own =
    kind === "pole"
      ? { kind, recorded: form.unsigned("recorded"), actual: form.unsigned("actual") }
      : kind === "shift"
        ? shiftOf(draft, bench, anchors, form)
        : bedOf(draft, bench, form);
  const after = convertedBy(bench.steps.slice(0, bench.at));
  return own && { ...own, ...reach, ...(after && { after }) };
}

interface Surroundings {
  bench: Bench;
  anchors: Anchor[];
  selected: Uint32Array;
  habits: Habits;
}

/** The step is null while a field is wrong or a choice has not been made. It throws a `Refusal` for what cannot be. */
export function stepOfDraft(draft: StepDraft, { bench, anchors, selected, habits }: Surroundings) {
  const form = formReader(draft.typed, bench.job.space, habits);
  const step = stepOf(draft, bench, anchors, reachOf(draft, bench.job, selected, form), form);
  return { step: Object.keys(form.problems).length === 0 ? step : null, problems: form.problems };
}
