import { type Envelope, SUCCESS_CODE } from "#core/contract/envelope.ts";
import { ERRORS, type ErrorName } from "#core/contract/errors.ts";
import { DEFAULT_CONTENT_LANGUAGE, FALLBACK_LANGUAGE, isLanguage, type Language } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { Refusal, type TextParams } from "#core/geodesy/refusal.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { isDiskFull } from "#server/platform/disk-full.ts";
import { logOf, traceOf } from "./request-log.ts";
import type { Http } from "./route.ts";

const UNCACHED = { "Cache-Control": "no-store" };

export function languageOf(http: Http): Language {
  const asked = http.req.header("Content-Language") || DEFAULT_CONTENT_LANGUAGE;
  return isLanguage(asked) ? asked : FALLBACK_LANGUAGE;
}

export function successReply(http: Http, data: unknown): Response {
  return http.json({ code: SUCCESS_CODE, msg: "", data } satisfies Envelope, 200, UNCACHED);
}

export function errorReply(error: unknown, http: Http): Response {
  if (error instanceof ApiError) {
    if (error.cause) logOf(http).warn({ err: error.cause }, "Another service failed");
    return reply(http, error.situation, { params: error.params });
  }
  if (error instanceof Refusal) {
    const reason = translate(languageOf(http), `notes.${error.code}`, error.params);
    return reply(http, "inputRefused", { params: { reason }, note: noteOf(error) });
  }
  // A caller who hangs up is no fault of ours.
  if (!http.req.raw.signal.aborted) logOf(http).error({ err: error }, "Request failed");
  return reply(http, isDiskFull(error) ? "diskFull" : "unexpected", { params: {} });
}

function reply(http: Http, situation: ErrorName, data: { params: TextParams; note?: Note }): Response {
  const { code, status } = ERRORS[situation];
  traceOf(http).code = code;
  const msg = translate(languageOf(http), `errors.${code}`, data.params);
  return http.json({ code, msg, data } satisfies Envelope, status, UNCACHED);
}
