import { Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";

/** The browser's own validation is off, since its messages are not in the chosen language. */
export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }) {
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack gap="4">{children}</Stack>
    </form>
  );
}
