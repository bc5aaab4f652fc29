import type { Format } from "#core/formats/format.ts";

export const flatgeobuf: Format = {
  id: "flatgeobuf",
  name: "FlatGeobuf",
  extensions: ["fgb"],
  mediaType: "application/flatgeobuf",
  systems: "any",
  takesLayout: false,
};
