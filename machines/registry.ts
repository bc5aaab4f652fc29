import { archiveHarness } from "./archive/harness.ts";
import { authHarness } from "./auth/harness.ts";
import { boxSelectHarness } from "./box-select/harness.ts";
import { CREW_HARNESSES } from "./crews/harness.ts";
import { exportHarness } from "./export/harness.ts";
import type { Harness } from "./harness.ts";
import { importHarness } from "./import/harness.ts";
import { jobHarness } from "./job/harness.ts";
import { languageHarness } from "./language/harness.ts";
import { markingHarness } from "./marking/harness.ts";
import { measureHarness } from "./measure/harness.ts";
import { ORDER_HARNESSES } from "./order/harness.ts";
import { outboxHarness } from "./outbox/harness.ts";
import { printHarness } from "./print/harness.ts";
import { regionHarness } from "./region/harness.ts";
import { requestQueueHarness } from "./request-queue/harness.ts";
import { revisionHarness } from "./revision/harness.ts";
import { roadHarness } from "./road/harness.ts";
import { sensorFormHarness } from "./sensor-form/harness.ts";
import { terrainHarness } from "./terrain/harness.ts";
import { TOOL_HARNESSES } from "./tools/harness.ts";
import { uploadCentreHarness, uploadHarness } from "./upload/harness.ts";

/** Every machine that /dev/machines offers. */
export const MACHINES: Harness[] = [
  authHarness,
  languageHarness,
  regionHarness,
  requestQueueHarness,
  uploadHarness,
  uploadCentreHarness,
  outboxHarness,
  importHarness,
  jobHarness,
  exportHarness,
  archiveHarness,
  boxSelectHarness,
  measureHarness,
  markingHarness,
  printHarness,
  revisionHarness,
  roadHarness,
  sensorFormHarness,
  terrainHarness,
  ...CREW_HARNESSES,
  ...ORDER_HARNESSES,
  ...TOOL_HARNESSES,
];
