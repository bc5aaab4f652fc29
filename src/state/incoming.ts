/** Something picked or dropped, with the folders that lead to it. With no file, it is an empty folder. */
export interface Incoming {
  folders: string[];
  file?: File;
}
