export { checkQuota, recordUsage, releaseUsage, setQuota } from "./ledger.ts";
export { createPersonalSpace, personalSpacesOf } from "./spaces.ts";
