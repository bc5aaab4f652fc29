import { Message } from "./notes.tsx";

/** Why the server refused a form, if it did. */
export function Refused({ error }: { error: Error | null }) {
  return (
    error && (
      <Message tone="error" boxed>
        {error.message}
      </Message>
    )
  );
}
