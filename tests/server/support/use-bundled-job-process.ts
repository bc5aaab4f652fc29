import { inject } from "vitest";
import { JOB_PROCESS } from "#server/platform/locations.ts";

Object.assign(JOB_PROCESS, { script: inject("jobProcess"), nodeOptions: [] });
