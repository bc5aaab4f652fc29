/** Each stands out on the light map and on the dark one, and neighbours differ most. */
export const LAYER_COLOURS = [
  "#e8590c",
  "#1c7ed6",
  "#2f9e44",
  "#ae3ec9",
  "#e03131",
  "#0c9aad",
  "#b8860b",
  "#e64997",
  "#7950f2",
];
