import { Button } from "@chakra-ui/react";
import type { ReactNode } from "react";

/** Narrows a list to one kind of row. Pressed again, it lets all through. */
export function FilterChip({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}) {
  return (
    <Button
      aria-pressed={isOn}
      {...(isOn ? { variant: "subtle" } : { variant: "ghost", colorPalette: "gray" })}
      h={{ base: "11", sm: "6" }}
      px="1.5"
      gap="1"
      fontWeight="normal"
      onClick={() => onChange(!isOn)}
    >
      {children}
    </Button>
  );
}
