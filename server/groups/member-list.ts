import Papa from "papaparse";
import type { Language } from "#core/contract/languages.ts";
import type { Member } from "#core/contract/schemas/groups.ts";
import { translate } from "#core/contract/translator.ts";

const HEADINGS = ["memberName", "memberEmail", "memberRole", "memberJoined"];
const ROLE_NAMES = { owner: "roleOwner", admin: "roleAdmin", editor: "roleEditor", viewer: "roleViewer" };
/** Chinese editions of Excel also run the full-width signs. */
const RUNS_AS_FORMULA = /^[=+\-@\t\r＝＋－＠]/;

export function memberList(groupName: string, members: Member[], language: Language) {
  const text = (key: string) => translate(language, `notes.${key}`, { group: groupName });
  const rows = members.map(({ name, email, role, joinedAt }) => [
    name,
    email,
    text(ROLE_NAMES[role]),
    joinedAt.slice(0, 19).replace("T", " "),
  ]);
  // Excel splits by its locale's list separator, and needs the byte order mark to take the file for UTF-8.
  const delimiter = language === "ru-RU" ? ";" : ",";
  const csv = Papa.unparse([HEADINGS.map(text), ...rows], { delimiter, quotes: true, escapeFormulae: RUNS_AS_FORMULA });
  return { fileName: `${text("memberList").replaceAll(/[\\/:*?"<>|\p{Cc}]/gu, "_")}.csv`, text: `\ufeff${csv}\r\n` };
}
