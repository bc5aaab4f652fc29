import { authHarness } from "./auth/harness.ts";
import type { Harness } from "./harness.ts";
import { languageHarness } from "./language/harness.ts";
import { requestQueueHarness } from "./request-queue/harness.ts";
import { uploadCentreHarness, uploadHarness } from "./upload/harness.ts";

/** Every machine that /dev/machines offers. */
export const MACHINES: Harness[] = [
  authHarness,
  languageHarness,
  requestQueueHarness,
  uploadHarness,
  uploadCentreHarness,
];
