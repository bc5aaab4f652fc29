import type { ControlRows } from "#core/survey/control-rows.ts";
import { startRevision } from "#src/features/rtk/revision.ts";

export interface UnlockedControl extends ControlRows {
  projectId: string;
  /** Of the list that was unlocked, so that a colleague's change since is not overwritten. */
  revision: number;
}

export const controlRevision = startRevision<UnlockedControl>("control");
