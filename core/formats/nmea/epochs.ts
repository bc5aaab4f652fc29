import { countIn, decimalOf } from "#core/formats/instruments/fields.ts";
import { asGga, clockOf, depthOfDbt } from "./fixes.ts";
import type { Sentence } from "./sentences.ts";

/** The field that holds each one's time. */
const TIMED = { GGA: 0, GNS: 0, RMC: 0, GLL: 4, GST: 0, ZDA: 0 } as const;
type Timed = keyof typeof TIMED;

export interface Ping {
  /** Below the transducer, in metres. Empty where the sounder has lost the bottom. */
  depth: string;
  offset?: string;
  line: number;
}

/** All that a log says of one moment. */
export interface Epoch extends Partial<Record<Timed, { address: string; body: string; fields: string[] }>> {
  /** Milliseconds since midnight, or NaN. */
  clock: number;
  line: number;
  pdop?: string;
  /** Those that came before the next epoch began. */
  DPT?: Ping[];
  DBT?: Ping[];
}

/** A receiver may finish one epoch after it has begun the next. */
const OPEN_EPOCHS = 4;

/** Groups sentences by their time. Those that have none belong to the epoch in whose midst they come. */
export class Epochs {
  readonly unread = new Map<string, number>();
  private readonly open: Epoch[] = [];

  constructor(private readonly onEpoch: (epoch: Epoch) => void) {}

  add({ address, body, line }: Sentence): void {
    // PGRMC is Garmin's own, and no RMC.
    const type = address.startsWith("P") ? address : address.slice(2);
    const current = this.open.at(-1);
    if (type in TIMED) this.addTimed(type as Timed, address, body, line);
    else if (type === "DPT" || type === "DBT") this.addPing(type, body.split(","), line);
    else if (type !== "GSA") countIn(this.unread, type);
    else if (current) current.pdop ||= body.split(",")[14];
  }

  finish(): void {
    for (const epoch of this.open.splice(0)) this.onEpoch(epoch);
  }

  private begin(clock: number, line: number): Epoch {
    const epoch = { clock, line };
    if (this.open.push(epoch) > OPEN_EPOCHS) this.onEpoch(this.open.shift()!);
    return epoch;
  }

  private addTimed(type: Timed, address: string, body: string, line: number): void {
    const fields = type === "GNS" ? asGga(body.split(",")) : body.split(",");
    const clock = clockOf(fields[TIMED[type]]);
    const isUntimed = Number.isNaN(clock);
    // The oldest GLL has no time. Any other sentence without one is from a receiver that has lost its fix.
    const epoch =
      isUntimed && type === "GLL" ? this.open.at(-1) : this.open.findLast((each) => Object.is(each.clock, clock));
    const earlier = epoch?.[type];
    // A second talker repeats the epoch. The same one with other numbers logs faster than its clock's whole seconds.
    if (earlier && !isUntimed && (earlier.address !== address || earlier.body === body)) {
      if (type === "GGA" && !(decimalOf(earlier.fields[5]) > 0)) epoch.GGA = { address, body, fields };
      return countIn(this.unread, type);
    }
    (epoch && !earlier ? epoch : this.begin(clock, line))[type] = { address, body, fields };
  }

  private addPing(type: "DPT" | "DBT", fields: string[], line: number): void {
    const depth = type === "DPT" ? fields[0]! : depthOfDbt(fields);
    const epoch = this.open.at(-1) ?? this.begin(NaN, line);
    const offset = type === "DPT" ? fields[1] : undefined;
    (epoch[type] ??= []).push({ depth: decimalOf(depth) > 0 ? depth : "", offset, line });
  }
}
