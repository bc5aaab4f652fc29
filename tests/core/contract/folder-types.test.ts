import { expect, it } from "vitest";
import { FOLDER_TYPE_CODES, groupsHave, keyOfFolderType } from "#core/contract/folder-types.ts";

it("gives each folder type a key, and types 02 to 09 a group key too", () => {
  const keys = FOLDER_TYPE_CODES.map((code) => [
    code,
    keyOfFolderType(code),
    ...(groupsHave(code) ? [keyOfFolderType(code, true)] : []),
  ]);
  expect(keys).toEqual([
    ["01", "shared"],
    ["02", "project", "groupProject"],
    ["03", "dataImport", "groupDataImport"],
    ["04", "dataExport", "groupDataExport"],
    ["05", "coordinateSystem", "groupCoordinateSystem"],
    ["06", "codeSet", "groupCodeSet"],
    ["07", "road", "groupRoad"],
    ["08", "baseStation", "groupBaseStation"],
    ["09", "mobileStation", "groupMobileStation"],
    ["16", "backup"],
    ["17", "layerTemplate"],
  ]);
});
