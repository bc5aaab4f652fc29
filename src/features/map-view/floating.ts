/** The look of a card over the map. It takes the pointer, which the stage around it does not. */
export const FLOATING = {
  bg: "bg.panel",
  borderWidth: "1px",
  rounded: "lg",
  shadow: "xs",
  pointerEvents: "auto",
} as const;
