/** A card over the map. It takes the pointer, which the stage around it does not, and a fit keeps clear of it. */
export const FLOATING = {
  "data-floating": "",
  bg: "bg.panel",
  borderWidth: "1px",
  rounded: "lg",
  shadow: "xs",
  pointerEvents: "auto",
} as const;
