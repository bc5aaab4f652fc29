import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Access } from "#core/contract/endpoint.ts";
import type { ENDPOINTS, EndpointKey, EndpointReply, ValidInput } from "#core/contract/endpoints.ts";
import type { Language } from "#core/contract/languages.ts";
import type { Role } from "#core/contract/schemas/accounts.ts";

export type Http = Context<{ Bindings: HttpBindings }>;

export interface User {
  id: string;
  name: string;
  email: string;
  administrator: boolean;
}

/** Something that belongs to a space, and is guarded by the roles there. */
export interface Owned {
  spaceId: string;
}

/** A share link that is in force. The domain of shares adds what it holds. */
export interface Link extends Owned {}

/** The only way in. Each refuses by throwing. */
export interface Gate {
  identify(http: Http): Promise<User>;
  admitVisitor(http: Http): Promise<Link>;
  /** `subject` is undefined when the call names something that does not exist. */
  admit<Subject extends Owned>(userId: string, subject: Subject | undefined, least: Role): Promise<Subject>;
}

type KeyWith<Wanted extends Access> = {
  [Key in EndpointKey]: (typeof ENDPOINTS)[Key]["access"] extends Wanted ? Key : never;
}[EndpointKey];

type Call<Key extends EndpointKey> = ValidInput<Key> & { language: Language; http: Http };
type Handler<Key extends EndpointKey, Extra> = (
  call: Call<Key> & Extra,
) => EndpointReply<Key> | Promise<EndpointReply<Key>>;

/** The makers below accept only the endpoints whose `access` they serve, so a handler cannot miss its check. */
export interface Route {
  key: EndpointKey;
  find?: (input: never) => Promise<Owned | undefined>;
  handle: (call: never) => unknown;
}

export function publicRoute<Key extends KeyWith<"public">>(key: Key, handle: Handler<Key, unknown>): Route {
  return { key, handle };
}

export function userRoute<Key extends KeyWith<"user">>(key: Key, handle: Handler<Key, { user: User }>): Route {
  return { key, handle };
}

export function visitorRoute<Key extends KeyWith<"visitor">>(key: Key, handle: Handler<Key, { link: Link }>): Route {
  return { key, handle };
}

export function guestRoute<Key extends KeyWith<"guest">>(
  key: Key,
  handle: Handler<Key, { link: Link; user: User }>,
): Route {
  return { key, handle };
}

export function administratorRoute<Key extends KeyWith<"administrator">>(
  key: Key,
  handle: Handler<Key, { user: User }>,
): Route {
  return { key, handle };
}

/** `find` looks up the object that the call names. `handle` runs only for a user with the endpoint's role in its space. */
export function spaceRoute<Key extends KeyWith<Role>, Subject extends Owned>(
  key: Key,
  find: (input: ValidInput<Key>) => Promise<Subject | undefined>,
  handle: Handler<Key, { user: User; subject: Subject }>,
): Route {
  return { key, find, handle };
}

/** A route outside the endpoint table, whose reply is no envelope. It goes through the gate itself. */
export interface StreamRoute {
  /** GET also takes HEAD. */
  methods: ("GET" | "POST" | "PATCH")[];
  path: string;
  handle: (http: Http, gate: Gate) => Promise<Response>;
}
