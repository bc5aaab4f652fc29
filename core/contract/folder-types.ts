export const FOLDER_TYPE_CODES = ["01", "02", "03", "04", "05", "06", "07", "08", "09", "16", "17"] as const;
export type FolderType = (typeof FOLDER_TYPE_CODES)[number];

export const FOLDER_TYPES = {
  shared: "01",
  project: "02",
  dataImport: "03",
  dataExport: "04",
  coordinateSystem: "05",
  codeSet: "06",
  road: "07",
  baseStation: "08",
  mobileStation: "09",
  backup: "16",
  layerTemplate: "17",
} as const satisfies Record<string, FolderType>;

export const groupsHave = (type: FolderType): boolean => type >= "02" && type <= "09";

/** Such as `road`, and in a group `groupRoad`. */
export function keyOfFolderType(type: FolderType, inGroup = false): string {
  const key = Object.entries(FOLDER_TYPES).find(([, code]) => code === type)![0];
  return inGroup ? `group${key[0]!.toUpperCase()}${key.slice(1)}` : key;
}
