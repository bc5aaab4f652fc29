export const FOLDER_ERRORS = {
  folderIntoItself: { code: "CS00403001", status: 409 },
  nameHasPath: { code: "CS00403002", status: 400 },
  folderTooDeep: { code: "CS00403003", status: 409 },
  onlyProjectsHere: { code: "CS00403004", status: 409 },
  projectCannotMove: { code: "CS00403005", status: 409 },
  projectCannotBeCopied: { code: "CS00403006", status: 409 },
  rootFolderFixed: { code: "CS00403007", status: 409 },
  moveBetweenSpaces: { code: "CS00403008", status: 409 },
  tooManyEntries: { code: "CS00403009", status: 413 },
} as const;
