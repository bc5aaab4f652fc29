import { NO_CONTROL } from "#core/survey/control.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import type { Area } from "./rules.ts";

export const review: Area = async ({ project }) => {
  const params = { id: project.id };
  return {
    getReviewSettings: ["viewer", { params }],
    setControl: ["editor", { params, body: { control: NO_CONTROL } }],
    setTolerances: ["editor", { params, body: DEFAULT_TOLERANCES }],
  };
};
