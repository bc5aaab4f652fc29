import { expect, it } from "vitest";
import { isArchiveName } from "#core/contract/archive-name.ts";
import { layOut, portableName } from "#server/archives/layout.ts";

it.each([
  ["a:b?.csv", "a_b_.csv"],
  ["NUL.txt", "NUL_.txt"],
  ["..", "._"],
  ["", "_"],
  [`${"测".repeat(200)}.csv`, `${"测".repeat(78)}.csv`],
])("unpacks %s anywhere", (name, portable) => expect(portableName(name)).toBe(portable));

it("keeps apart names that become alike", () => {
  const versions = [{ number: 1, sha256: "", size: 0 }];
  const files = ["a:b.csv", "A?B.csv"].map((name) => ({ folderId: "p", name, versions }));
  const parts = layOut({ project: { id: "p" }, folders: [], layers: [], files } as never);
  expect(parts.map(({ path }) => path)).toEqual(["files/a_b.csv", "files/A_B (2).csv"]);
});

it("knows an archive's name after a second download", () => {
  const names = ["a.survey.zip", "A.SURVEY.ZIP", "a.survey (1).zip", "a.survey-2.zip", "survey.zip", "a.survey.csv"];
  expect(names.map(isArchiveName)).toEqual([true, true, true, true, false, false]);
});
