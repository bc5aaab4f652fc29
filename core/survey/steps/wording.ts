import { isEgm96 } from "#core/geodesy/geoid.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { scaleAt } from "#core/survey/quality/job.ts";
import { showMoment } from "#core/survey/quality/times.ts";
import { lengthText, type Say } from "#core/survey/quality/wording.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { observedPlacement, placementAfter } from "./chain.ts";
import type { Step } from "./step.ts";

/** What the numbers mean that reach the step at this place in the list. `shown` is what they mean after all steps. */
export function spaceBefore(steps: Step[], at: number, shown: Space): Space {
  if (!shown.system) return shown;
  const observed = observedPlacement(steps, { system: shown.system, origin: "user" });
  const { system } = placementAfter(steps.slice(0, at), observed)!;
  return { system, geographic: system.kind === "geographic" };
}

export interface Site {
  space: Space;
  /** Of any of its points, which gives a shift in degrees its length. */
  latitude: number;
  zoneMinutes: number;
}

function whatOf(step: Step, { space, latitude }: Site, say: Say): string {
  const unit = METRES_PER_UNIT[space.system?.unit ?? "metre"];
  const length = (value: number, signed = false) => lengthText(say, space, value * unit, signed);
  switch (step.kind) {
    case "shift": {
      const scale = scaleAt(space, { north: latitude, east: 0 });
      const by = say("step.shiftBy", {
        north: length((step.north * scale.north) / unit, true),
        east: length((step.east * scale.east) / unit, true),
        height: length(step.height, true),
      });
      return step.tie ? say("step.tied", { by, ...step.tie }) : by;
    }
    case "pole":
      return say("step.poleBy", { recorded: length(step.recorded), actual: length(step.actual) });
    case "bed":
      return step.level.from === "rtk"
        ? say("step.bedByRtk", { antenna: length(step.level.antenna), draft: length(step.draft) })
        : say("step.bedByTide", { readings: step.level.readings.length, draft: length(step.draft) });
    case "geoid":
      return step.to.geoid && isEgm96(step.to.geoid) ? say("step.egm96") : (step.to.geoid?.name ?? "");
    default:
      return `${step.from.name} → ${step.to.name}`;
  }
}

function whereOf({ featureIds, ranges, during }: Step, { zoneMinutes }: Site, say: Say): string {
  if (!featureIds && !ranges) return say("step.wholeLayer");
  const count = featureIds?.length ?? ranges!.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const [from, to] = during?.map((time) => showMoment(time, zoneMinutes)) ?? [];
  return say("step.points", { count }) + (during ? `, ${from} – ${to}` : "");
}

/** A layer's steps in words, for the page and the report alike. `site` is of the layer as it is shown. */
export function stepsInWords(steps: Step[], site: Site, say: Say) {
  return steps.map((step, at) => ({
    title: say(`step.kind.${step.kind}`),
    what: whatOf(step, { ...site, space: spaceBefore(steps, at, site.space) }, say),
    where: whereOf(step, site, say),
  }));
}

/** The latitude of a layer's degrees, which its steps may have turned into a grid. */
export function siteOf(space: Space, footprint: number[] | null, zoneMinutes = 0): Site {
  return { space, latitude: footprint ? (footprint[1]! + footprint[3]!) / 2 : 0, zoneMinutes };
}
