import type { Edit } from "#core/survey/drawing/edit.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import type { Feature } from "#core/survey/features.ts";
import { port } from "#machines/port.ts";

/** Every tool rests in `off`, leaves it on `start`, goes one step back on `escape`, and returns on `putAway`. */
export type ToolEvent = { type: "start" } | { type: "escape" } | { type: "putAway" };

/** The selected feature as it now is. It is told again after an undo or a colleague's edit. */
export interface Subject {
  space: Space;
  feature: Feature;
}

export type SubjectEvent = { type: "subject"; subject: Subject | null };

/** Rejects when the edit was not taken. The user has been told why. */
export const savePort = () => port<void, Edit>();
