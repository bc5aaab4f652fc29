import type { ReviewSettings } from "#core/contract/schemas/review.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { REPORTS, type Subject } from "./reports.ts";

interface Order extends Omit<Subject, "verdict">, Pick<ReviewSettings, "tolerances"> {
  report: keyof typeof REPORTS;
  content: StoredVersion;
  space: Space;
}

async function writeReport({ report, content, space, tolerances, ...subject }: Order, { blobs }: TaskContext) {
  const job = jobOf(await loadVersion(blobs, content), space, content.steps);
  if (job.points.length === 0) throw new Refusal("noPointsToCheck");
  const { write, extension, mediaType } = REPORTS[report];
  return {
    extension,
    mediaType,
    text: await write({ ...subject, verdict: verdictOf(job, tolerances, subject.control) }),
  };
}

export const reviewTasks = { writeReport };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    writeReport: typeof writeReport;
  }
}
