export const ARCHIVE_ENDING = ".survey.zip";

/** A second download or a copy gets a number before the last dot. */
export const isArchiveName = (name: string): boolean => /\.survey(?: ?\(\d+\)|-\d+)*\.zip$/i.test(name);
