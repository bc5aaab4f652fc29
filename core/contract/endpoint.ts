import type { z } from "zod";

type ServiceArea = "user-management" | "survey" | "sale" | "file" | "api" | "sim" | "config";

/**
 * `user` is anyone signed in, and `administrator` runs the installation. A `visitor` holds a share link, and a `guest`
 * is a visitor who is also signed in. A role is the least that is needed in the space of the object that the call names.
 */
export type Access =
  | "public"
  | "visitor"
  | "guest"
  | "user"
  | "administrator"
  | "viewer"
  | "editor"
  | "admin"
  | "owner";

export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  area: ServiceArea;
  /** Below `/v1/<area>/`, with parameters as `{id}`. */
  path: string;
}

export interface Endpoint extends Route {
  summary: string;
  access: Access;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The longest body, where that is more than `LIMITS.jsonBodyBytes`. */
  bodyBytes?: number;
  /** The envelope's `data`. */
  reply: z.ZodType;
}

export const pathOf = ({ area, path }: Route): string => `/v1/${area}/${path}`;

/** Routes whose replies are not envelopes. */
export const STREAM_PATHS = {
  /** Server-sent `LiveEvent`s for every space of the signed-in user. */
  events: "/v1/api/events",
  tus: "/v1/file/uploads",
  signedContent: "/v1/file/content",
  /** Takes the OsmAnd protocol and Traccar Client's JSON. */
  osmand: "/v1/sim/position/osmand",
  languageTexts: "/language-cdn/",
} as const;

/** A share link is this path and a token. */
export const SHARE_PAGE = "/s/";
/** Carries a link's token or, for a link with a password, the key that `unlockShare` gave. */
export const SHARE_HEADER = "Share-Key";
