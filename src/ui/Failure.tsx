import { useTranslation } from "react-i18next";
import { Refusal } from "#core/geodesy/refusal.ts";
import { noteText } from "#src/i18n/notes.ts";
import { Message } from "./notes.tsx";

/** Why a call or a reading failed, if it did. */
export function Failure({ error }: { error: Error | null | undefined }) {
  const { t } = useTranslation();
  return (
    error && (
      <Message tone="error" boxed>
        {error instanceof Refusal ? noteText(t, error) : error.message}
      </Message>
    )
  );
}
