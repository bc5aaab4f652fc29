import { type Role, ROLES } from "./schemas/accounts.ts";

export const reaches = (role: Role | null | undefined, least: Role): boolean =>
  Boolean(role) && ROLES.indexOf(role!) >= ROLES.indexOf(least);

/** Whether one member may remove another or change their role. */
export const manages = (actor: Role, member: Role): boolean => reaches(actor, "admin") && !reaches(member, actor);
