import { isEnvelope } from "#core/contract/envelope.ts";
import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { QueueCode } from "#machines/request-queue/request.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { noteText, textWithParams } from "#src/i18n/notes.ts";
import { ApiError, CLIENT_CODES } from "./api-error.ts";
import { overriddenTexts } from "./overridden-texts.ts";

const { t } = i18n;

const STATUS_TEXTS: Record<number, () => string> = {
  401: () => t("request.loginExpired"),
  403: () => t("request.noPermission"),
  404: () => t("request.notFound"),
};

/** Technical wording from a proxy or a framework, and what is said in its place. The first match counts. */
const PHRASE_TEXTS: [RegExp, () => string][] = [
  [/network error/i, () => t("request.failed")],
  [/timeout/i, () => t("request.timeout")],
  [
    /server error|bad gateway|service unavailable|status(?: code)?:? \d{3}\b|\b50[0-5]\b/i,
    () => t("request.serviceException"),
  ],
];

const QUEUE_TEXTS: Record<QueueCode, () => string> = {
  [CLIENT_CODES.inProgress]: () => t("request.inProgress"),
  [CLIENT_CODES.timeout]: () => t("request.timeout"),
  [CLIENT_CODES.cancelled]: () => t("request.cancelled"),
};

export function queueError(code: QueueCode): ApiError {
  return new ApiError(code, 0, QUEUE_TEXTS[code]());
}

/** For whatever was thrown while no whole reply had come. */
export function connectionError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  const names = [error, error instanceof Error && error.cause].map((thrown) => thrown instanceof Error && thrown.name);
  if (names.includes("AbortError")) return queueError(CLIENT_CODES.cancelled);
  if (!navigator.onLine) return new ApiError(CLIENT_CODES.offline, 0, t("request.networkPoor"));
  if (names.includes("TimeoutError")) return queueError(CLIENT_CODES.timeout);
  return new ApiError(CLIENT_CODES.network, 0, t("request.failed"));
}

/** For a reply that is not a success. `fallback` is said when it gives no reason. */
export function replyError(status: number, body: unknown, fallback: string = t("request.serviceException")): ApiError {
  const envelope = isEnvelope(body) ? body : { code: CLIENT_CODES.http, msg: "", data: null };
  const code = String(envelope.code);
  const message = typeof envelope.msg === "string" ? envelope.msg : "";
  const { params = {}, note }: { params?: TextParams; note?: Note } = Object(envelope.data);

  // A message with parameters quotes the user, whose "Lot 500" or "timeout.csv" is no sign of a server fault.
  const quotesUser = note !== undefined || Object.keys(Object(params)).length > 0;
  const phraseText = quotesUser ? undefined : PHRASE_TEXTS.find(([phrase]) => phrase.test(message))?.[1];
  // The server words its messages without the operator's texts.
  const overridden = overriddenTexts.has(`${i18n.language} errors.${code}`) && codeText(code, params, note);
  const text =
    (STATUS_TEXTS[status] ?? phraseText)?.() || overridden || message || codeText(code, params, note) || fallback;
  return new ApiError(code, status, text, note, params);
}

function codeText(code: string, params: TextParams, note: Note | undefined): string | undefined {
  if (!i18n.exists(`errors.${code}`)) return undefined;
  return textWithParams(t, `errors.${code}`, note ? { ...params, reason: noteText(t, note) } : params);
}
