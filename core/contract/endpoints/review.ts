import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LANGUAGES } from "#core/contract/languages.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { byId, id } from "#core/contract/schemas/common.ts";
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
  exportReport: {
    method: "POST",
    area: "survey",
    path: "other-export",
    summary: "A layer version's quality report as HTML, or its re-survey list as CSV, by the project's tolerances",
    access: "viewer",
    body: z.strictObject({
      versionId: id,
      report: z.enum(["quality", "resurvey"]),
      language: z
        .enum(LANGUAGES.map(({ key }) => key))
        .optional()
        .describe("Left out: the request's."),
    }),
    reply: z.object({ fileName: z.string(), mediaType: z.string(), text: z.string() }),
  },
} as const satisfies Record<string, Endpoint>;
