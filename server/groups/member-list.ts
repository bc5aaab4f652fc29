import type { Language } from "#core/contract/languages.ts";
import type { Member } from "#core/contract/schemas/groups.ts";
import { csvFile, utcCell } from "#core/contract/spreadsheet.ts";
import { translate } from "#core/contract/translator.ts";

const HEADINGS = ["memberName", "memberEmail", "memberRole", "memberJoined"];
const ROLE_NAMES = { owner: "roleOwner", admin: "roleAdmin", editor: "roleEditor", viewer: "roleViewer" };

export function memberList(groupName: string, members: Member[], language: Language) {
  const text = (key: string) => translate(language, `notes.${key}`, { group: groupName });
  const rows = members.map(({ name, email, role, joinedAt }) => [
    name,
    email,
    text(ROLE_NAMES[role]),
    utcCell(joinedAt),
  ]);
  return csvFile(text("memberList"), [HEADINGS.map(text), ...rows], language);
}
