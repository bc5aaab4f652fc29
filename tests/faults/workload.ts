import type { Plan } from "#core/contract/schemas/orders.ts";
import type { Client } from "#tests/server/support/client.ts";
import type { fakeStripe } from "#tests/server/support/fake-stripe.ts";
import type { Random } from "./seeded.ts";

/** Runs one request, or one wait for a job, under a name by which a kill can be aimed at it. */
export type Step = <T>(name: string, work: () => Promise<T>) => Promise<T>;

export const unwatched: Step = (_, work) => work();

export interface Office {
  client: Client;
  plan: Plan;
  hasBeenFull: boolean;
  stripe: Awaited<ReturnType<typeof fakeStripe>>;
}

/** A user who repeats one kind of work, and remembers what the server has acknowledged. */
export interface Workload {
  /** Takes up the piece of work that was cut off, as a client would, or else does a new one. */
  advance(step: Step): Promise<void>;
  /** Throws unless all that was acknowledged is there, and what was cut off is there whole or not at all. */
  check(): Promise<void>;
}

export type StartWorkload = (office: Office, random: Random) => Promise<Workload>;
