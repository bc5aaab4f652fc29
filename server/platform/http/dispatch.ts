import type { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { isJsonTooDeep } from "#core/formats/json-depth.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { languageOf, successReply } from "./envelopes.ts";
import type { Gate, Http, Route } from "./route.ts";
import { limitBody } from "./body.ts";

/** Every endpoint's way: who is calling, is the call well formed, may they, and only then the handler. */
export async function dispatch({ key, find, handle }: Route, http: Http, gate: Gate): Promise<Response> {
  const endpoint: Endpoint = ENDPOINTS[key];
  const { access } = endpoint;
  const respond = async (call: object) =>
    successReply(http, await handle({ ...call, http, language: languageOf(http) } as never));

  if (access === "public") return respond(await readInput(endpoint, http));

  if (access === "visitor")
    return respond({ link: await gate.admitVisitor(http), ...(await readInput(endpoint, http)) });

  const user = await gate.identify(http);
  if (access === "guest")
    return respond({ user, link: await gate.admitVisitor(http), ...(await readInput(endpoint, http)) });
  if (access === "administrator" && !user.administrator) throw new ApiError("forbidden");
  const input = await readInput(endpoint, http);
  if (access === "user" || access === "administrator") return respond({ ...input, user });

  const subject = await gate.admit(user.id, await find!(input as never), access);
  return respond({ ...input, user, subject });
}

async function readInput({ params, query, body, bodyBytes = LIMITS.jsonBodyBytes }: Endpoint, http: Http) {
  return {
    params: params && validated(params, http.req.param(), "path"),
    query: query && validated(query, http.req.query(), "query"),
    body: body && validated(body, await readJson(http, bodyBytes), "body"),
  };
}

async function readJson(http: Http, maxSize: number): Promise<unknown> {
  await limitBody(http, maxSize);
  const text = await http.req.text().catch(() => "");
  if (isJsonTooDeep(text)) throw new ApiError("requestTooDeep", { limit: READ_LIMITS.depth });
  try {
    return JSON.parse(text);
  } catch {
    throw new ApiError("invalidRequest", { field: "body" });
  }
}

type Issues = z.core.$ZodIssue[];

function faultyPath(issues: Issues): PropertyKey[] {
  // A mistyped key also leaves the right one missing, and the mistyped one is the cause.
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) return [...unknown.path, unknown.keys[0]!.slice(0, LIMITS.nameLength)];
  const first = issues[0]!;
  // Of several shapes, the one that was meant is the one whose fault lies deepest.
  const within =
    first.code === "invalid_union" ? first.errors.map((own) => [faultyPath(own), own.length] as const) : [];
  const [deepest = []] = within.sort((a, b) => b[0].length - a[0].length || a[1] - b[1])[0] ?? [];
  return [...first.path, ...deepest];
}

function validated(schema: z.ZodType, value: unknown, part: string): unknown {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const path = faultyPath(parsed.error.issues);
  throw new ApiError("invalidRequest", { field: path.join(".") || part });
}
