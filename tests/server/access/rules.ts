import type { EndpointKey } from "#core/contract/endpoints.ts";
import type { ErrorName } from "#core/contract/errors.ts";
import type { Client } from "#tests/server/support/client.ts";
import type { Caller, World } from "./world.ts";

export type Outcomes = Record<Caller, "ok" | ErrorName>;

const [ok, out, unseen, refused] = ["ok", "notSignedIn", "notFound", "forbidden"] as const;

function row(...[anonymous, visitor, stranger, administrator, viewer, editor, admin, owner]: Outcomes[Caller][]) {
  return { anonymous, visitor, stranger, administrator, viewer, editor, admin, owner } satisfies Outcomes;
}

/** Who gets what. It is written out here, and never read from the table under test. */
export const RULES = {
  everyone: row(ok, ok, ok, ok, ok, ok, ok, ok),
  signedIn: row(out, out, ok, ok, ok, ok, ok, ok),
  administrator: row(out, out, refused, ok, refused, refused, refused, refused),
  viewer: row(out, out, unseen, unseen, ok, ok, ok, ok),
  editor: row(out, out, unseen, unseen, refused, ok, ok, ok),
  admin: row(out, out, unseen, unseen, refused, refused, ok, ok),
  owner: row(out, out, unseen, unseen, refused, refused, refused, ok),
};

type Input = { params?; query?; body? };

/**
 * A rule's name or outcomes of its own, and a valid call. A function makes the call afresh for each caller, which suits
 * one that uses its object up; it may name another client to call in that caller's place, as `as`.
 */
export type Case = [
  rule: keyof typeof RULES | Outcomes,
  input?: Input | ((client: Client, caller: Caller) => Promise<Input & { as?: Client }> | (Input & { as?: Client })),
];

/** Each area gets a new space, and its cases run in their order. */
export type Area = (world: World) => Promise<Partial<Record<EndpointKey, Case>>>;

export const of = ({ id }: { id: string }, body?: object) => ({ params: { id }, body });
