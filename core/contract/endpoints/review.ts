import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { byId } from "#core/contract/schemas/common.ts";
import { controlList, reviewSettings, tolerances } from "#core/contract/schemas/review.ts";

export const reviewEndpoints = {
  getReviewSettings: {
    method: "GET",
    area: "survey",
    path: "projects/{id}/review",
    summary: "A project's control points and tolerances",
    access: "viewer",
    params: byId,
    reply: reviewSettings,
  },
  setControl: {
    method: "PUT",
    area: "survey",
    path: "projects/{id}/control",
    summary: "Replace a project's control points. A list that has any is locked, and changes only with `unlock`",
    access: "editor",
    params: byId,
    body: z.strictObject({
      control: controlList,
      unlock: z.int().optional().describe("The `controlRevision` that the caller saw and means to replace."),
    }),
    bodyBytes: LIMITS.featureBodyBytes,
    reply: reviewSettings,
  },
  setTolerances: {
    method: "PUT",
    area: "survey",
    path: "projects/{id}/tolerances",
    summary: "Replace the tolerances of a project's verdicts",
    access: "editor",
    params: byId,
    body: tolerances,
    reply: reviewSettings,
  },
} as const satisfies Record<string, Endpoint>;
