import { useMemo } from "react";
import { Footprints } from "#src/map/Footprints.tsx";
import { useSheet } from "#src/map/use-sheet.ts";
import { useFilesOnMap } from "./file-search.ts";

/** The footprints of the files that the drawer lists. It goes inside the map. */
export default function FilesOnMap() {
  const { listed, hovered } = useFilesOnMap();
  const footprints = useMemo(
    () => listed.flatMap(({ id, name, footprint }) => (footprint ? { id, name, bounds: footprint } : [])),
    [listed],
  );
  return useSheet().frame.kind === "earth" && <Footprints of="files" footprints={footprints} highlighted={hovered} />;
}
