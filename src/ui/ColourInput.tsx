import { Box, chakra } from "@chakra-ui/react";
import { useEffect, useEffectEvent, useRef } from "react";

interface Props {
  label: string;
  colour: string;
  onChange?: (colour: string) => void;
}

/** It reports the colour that was settled on. React's own `onChange` comes at every move within the picker. */
export function ColourInput({ label, colour, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const report = useEffectEvent(() => onChange?.(input.current!.value));
  useEffect(() => {
    const element = input.current;
    if (!element) return;
    const listener = () => report();
    element.value = colour;
    element.addEventListener("change", listener);
    return () => element.removeEventListener("change", listener);
  }, [colour]);
  return (
    <Box
      boxSize="5"
      rounded="sm"
      flexShrink="0"
      position="relative"
      _focusWithin={{ outline: "2px solid {colors.fg}" }}
      style={{ background: colour }}
    >
      <chakra.input
        ref={input}
        type="color"
        aria-label={label}
        title={label}
        hidden={!onChange}
        // On a phone it is larger than its swatch.
        position="absolute"
        top="50%"
        left="50%"
        translate="-50% -50%"
        boxSize="full"
        opacity="0"
        cursor="pointer"
      />
    </Box>
  );
}
