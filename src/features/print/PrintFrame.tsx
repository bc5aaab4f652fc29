import { workspaceCamera } from "#src/map/camera.ts";
import { usePalette } from "#src/map/palette.ts";
import { usePlan } from "./use-plan.ts";

/** Shades the map outside what will print. */
export default function PrintFrame() {
  const { accent } = usePalette();
  const corners = usePlan("live")?.corners.map((corner) => workspaceCamera.project(corner));
  if (!corners?.length) return null;
  return (
    <svg aria-hidden style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}>
      <path d={`M0 0H20000V20000H0Z M${corners.join(" ")}Z`} fillRule="evenodd" fillOpacity="0.25" />
      <polygon data-print-frame points={corners.join(" ")} fill="none" stroke={accent} strokeWidth="2" />
    </svg>
  );
}
