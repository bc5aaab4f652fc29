import { pino } from "pino";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

const DEEPEST_CAUSE = 5;

/** Libraries quote addresses and keys in their messages. */
const withoutSecrets = (text: string) =>
  text
    .replaceAll(/:\/\/[^\s/]*@/g, "://…@")
    .replaceAll(/(:\/\/[^\s?]{1,500})\?\S+/g, "$1?…")
    .replaceAll(/\b([sr]k_(?:live|test)|whsec)_\S+/g, "$1_…");

/** Only these fields: an error's others may hold a query's values, or a request with its headers. */
function describe(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: typeof error === "string" ? withoutSecrets(error) : typeof error };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return {
    type: name,
    code,
    message: withoutSecrets(message),
    stack: stack && withoutSecrets(stack),
    cause: cause instanceof Error && depth < DEEPEST_CAUSE ? describe(cause, depth + 1) : undefined,
  };
}

// A log that has no reader left, or no room, must not stop the server.
process.stderr.on("error", () => {});

/** JSON lines on standard error. An error goes under `err`, with a message of its own: `log.error({ err }, "…")`. */
export const log = pino(
  {
    level: LOG_LEVELS.find((level) => level === process.env.LOG_LEVEL) ?? "info",
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: (error: unknown) => describe(error) },
  },
  { write: (line) => void process.stderr.write(line) },
);
