import type { Model } from "#core/geodesy/calibration/model.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Links } from "#core/survey/calibration/pairing.ts";
import { startRevision } from "#src/features/rtk/revision.ts";

export interface CalibrationDraft extends Model {
  layerId: string;
  links: Links;
  /** Names of the control points that are switched off. */
  off: string[];
  /** Null: the usual one. */
  grid: CoordinateSystem | null;
  /** Null: named for the project. */
  name: string | null;
}

export const newCalibration = (layerId: string): CalibrationDraft => ({
  layerId,
  method: 4,
  heights: "constant",
  links: new Map(),
  off: [],
  grid: null,
  name: null,
});

export const calibrating = startRevision<CalibrationDraft>("calibration");
