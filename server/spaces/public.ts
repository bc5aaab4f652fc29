export { checkQuota, recordUsage, releaseUsage } from "./ledger.ts";
export { createPersonalSpace } from "./spaces.ts";
