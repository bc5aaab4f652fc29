export const SUCCESS_CODE = "00000000";

/** Every JSON reply of the API. `msg` is in the request's `Content-Language`, and is empty on a plain success. */
export interface Envelope<Data = unknown> {
  code: string;
  msg: string;
  data: Data;
}

export function isEnvelope(value: unknown): value is Envelope {
  return typeof value === "object" && value !== null && "code" in value && "msg" in value;
}
