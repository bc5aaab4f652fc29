export {
  dropSpace,
  readGroupSpace,
  renameSpace,
  selectAllGroups,
  selectGroupsOf,
  setDeleted,
  spacesDeletedBefore,
} from "./group-spaces.ts";
export { checkQuota, freeBytesOf, recordUsage, releaseUsage, setQuota } from "./ledger.ts";
export { allowanceOf, checkRoomToJoin, freeLimitsOf, readFreeLimits, setFreeLimits } from "./limits.ts";
export { roleIn, selectMembers, setRole, spaceIdsOf } from "./members.ts";
export { createPersonalSpace, createSpace, holdSpace, personalSpacesOf, readSpace } from "./spaces.ts";
export { changeTerms } from "./terms.ts";
export { cutOnLostAccess } from "./transfers.ts";
