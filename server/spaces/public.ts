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
export { roleIn, selectMembers, setRole, spaceIdsOf } from "./members.ts";
export { createPersonalSpace, createSpace, personalSpacesOf } from "./spaces.ts";
export { cutOnLostAccess } from "./transfers.ts";
