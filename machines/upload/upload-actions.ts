import { QUEUE_CODES } from "#machines/request-queue/request.ts";
import type { UploadContext } from "./upload-setup.ts";
import type { Remote, Upload } from "./upload.ts";

interface WithContext {
  context: UploadContext;
}

export const store = { type: "store", params: ({ context }: WithContext) => context.upload } as const;

export const forget = { type: "forget", params: ({ context }: WithContext) => ({ fid: context.upload.fid }) } as const;

export const update = (changes: Partial<Upload>) => [{ type: "update", params: changes }, store] as const;

export const opened = [
  {
    type: "update",
    params: ({ event }: { event: { output: Remote } }) => ({ remote: event.output, forbidden: false }),
  },
  store,
] as const;

export const takeContent = [
  { type: "update", params: ({ event }: { event: { content?: Blob } }) => ({ content: event.content }) },
  store,
] as const;

export const troubled = {
  target: "troubled",
  actions: { type: "noteFailure", params: ({ event }: { event: { error: unknown } }) => ({ error: event.error }) },
} as const;

export const timedOut = {
  target: "troubled",
  actions: { type: "noteFailure", params: { error: { code: QUEUE_CODES.timeout } } },
} as const;

export function remoteOf({ context }: WithContext): Remote {
  if (!context.upload.remote) throw new Error("The upload has not been opened.");
  return context.upload.remote;
}
