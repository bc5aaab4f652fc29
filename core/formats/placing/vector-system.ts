import type { ImportRequest } from "#core/formats/import-request.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { hasRefinedPlan } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { adjusted } from "./adjust.ts";
import { withStatedHeights } from "./choose-system.ts";
import type { Doubt } from "./doubts.ts";
import { contradiction } from "./vector-doubts.ts";
import { fitsDegrees } from "./vector-sample.ts";

export const warning = (code: string, params?: Note["params"]): Note => ({ code, level: "warning", params });

/** Our own exports state a calibrated or grid-shifted system as a local grid of its name. */
function refinedAs(stated: CoordinateSystem | undefined, known: CoordinateSystem | null | undefined) {
  if (stated?.kind !== "local" || !known || !hasRefinedPlan(known)) return stated;
  return stated.name === known.name.replaceAll('"', "'") && stated.unit === known.unit ? known : stated;
}

/** The user's system, else the file's, else the project's. */
export function choosePlacement(
  layer: VectorLayer,
  sample: FeatureTable,
  isDrawing: boolean,
  request: ImportRequest,
): Doubt & { placement: Placement | null } {
  const { systemRefusal, isAssumed } = layer;
  const { system: given, project } = request;
  const stated = refinedAs(layer.system, given ?? project?.system);
  if (given === null) return { placement: null };
  // A task has said why among its own notes.
  if (!given && layer.bulk?.isLoose && layer.bulk.kind === "photos") return { placement: null };
  if (!given && layer.bulk?.isLoose)
    return { placement: null, notes: [{ code: `terrain.loose.${layer.bulk.kind}`, level: "info" }] };
  if (given) {
    const overrides = stated && !isAssumed && !sameCoordinates(given, stated);
    const notes = overrides ? [warning("declaredSystemOverridden", { system: given.name, declared: stated.name })] : [];
    // It may say what the chosen one does not, such as that the heights are depths.
    if (systemRefusal)
      notes.push(warning("statedSystemSetAside", { system: given.name }), { ...systemRefusal, level: "warning" });
    // A receiver's log says what its heights are, which a catalogue's system does not.
    const kind = stated?.kind === "geographic" ? stated.height.kind : "unknown";
    const choice = { placement: { system: given, origin: "user" } as const, notes };
    return withStatedHeights(choice, { heightKind: kind === "unknown" ? undefined : kind });
  }
  if (systemRefusal)
    return { placement: null, questions: [warning("statedSystemUnreadable"), { ...systemRefusal, level: "warning" }] };

  const inDegrees = fitsDegrees(sample) || fitsDegrees(adjusted(sample, { swapAxes: true }));
  if (stated && (stated.kind !== "geographic" || inDegrees)) {
    const notes: Note[] = isAssumed ? [{ code: "wgs84Assumed", level: "info" }] : [];
    return { placement: { system: stated, origin: isAssumed ? "assumed" : "file" }, notes };
  }
  const inherited = project?.system;
  const fits = inherited && (inherited.kind !== "geographic" || (inDegrees && !isDrawing));
  const placement = fits ? ({ system: inherited, origin: "project" } as const) : null;
  if (stated && !isAssumed) return { placement, questions: [contradiction(stated)] };
  const file = layer.missingSystemFile;
  const missing = file ? [warning("systemFileMissing", { file })] : [];
  return placement
    ? { placement, notes: missing }
    : { placement, questions: [...missing, warning("featuresNeedSystem")] };
}
