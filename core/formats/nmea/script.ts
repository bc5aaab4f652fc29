import { decimalOf } from "#core/formats/instruments/fields.ts";
import type { Source } from "#core/formats/io.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { isPlaced, type Position } from "#core/survey/crews/position.ts";
import type { Script } from "#core/survey/crews/simulate.ts";
import { solutionOf } from "#core/survey/quality/solution.ts";
import { type Epoch, Epochs } from "./epochs.ts";
import { fixOf } from "./fixes.ts";
import { scanSentences } from "./sentences.ts";

const DAY_MS = 86_400_000;
const known = (value: number) => (Number.isNaN(value) ? undefined : value);

function positionOf(epoch: Epoch, time: number): Position | undefined {
  const fix = fixOf(epoch);
  if (fix === "none" || fix === "estimated") return { time, solution: "none" };
  if (typeof fix !== "object") return undefined;
  const { 6: satellites, 8: altitude, 9: unit, 12: age } = (epoch.GGA ?? epoch.GNS)?.fields ?? [];
  const { 5: north, 6: east } = epoch.GST?.fields ?? [];
  return {
    ...fix,
    time,
    solution: solutionOf(fix.solution, false),
    height: !unit || unit === "M" ? known(decimalOf(altitude)) : undefined,
    accuracy: known(Math.hypot(decimalOf(north), decimalOf(east))),
    satellites: known(decimalOf(satellites)),
    correctionAge: known(decimalOf(age)),
  };
}

/** A log for the simulator. Unlike an import, it keeps the epochs that have no fix. */
export async function readScript(source: Source): Promise<Script> {
  const script: Script = [];
  const brief = new Set<Position>();
  let clock = NaN;
  const epochs = new Epochs((epoch) => {
    const step = (epoch.clock - clock + DAY_MS) % DAY_MS;
    // An epoch with no clock, or with one that stands or steps back, is taken to come a second later.
    const time = (script.at(-1)?.time ?? -1000) + (step > 0 && step < DAY_MS / 2 ? step : 1000);
    const position = positionOf(epoch, time);
    if (!position) return;
    script.push(position);
    if (isPlaced(position) && !epoch.GGA && !epoch.GNS) brief.add(position);
    clock = epoch.clock;
  });
  await scanSentences(source, (sentence) => sentence.isSound && epochs.add(sentence));
  epochs.finish();
  if (!script.some(isPlaced)) throw new Refusal("nmeaHoldsNoPositions");
  // RMC and GLL have no height, and many receivers call an RTK fix differential there, which would pass for a lost fix.
  const full = script.filter((position) => !brief.has(position));
  return full.some(isPlaced) ? full.map((position) => ({ ...position, time: position.time - full[0]!.time })) : script;
}
