/** Puts "_" for each character that some system refuses in a file's name. */
export const fitForFileName = (text: string): string => text.replaceAll(/[/\\:*?"<>|\p{Cc}\p{Cs}]/gu, "_");
