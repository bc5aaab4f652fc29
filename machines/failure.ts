/** What a port rejects with. */
export interface Failure {
  /** The envelope's code, or one of the client's own. */
  code: string;
  /** The HTTP status; 0 when no reply came. */
  status: number;
  message: string;
}

export function failureOf(error: unknown): Failure {
  const { code, status, message }: Partial<Record<keyof Failure, unknown>> = Object(error);
  return {
    code: typeof code === "string" ? code : "",
    status: typeof status === "number" ? status : 0,
    message: typeof message === "string" ? message : "",
  };
}
