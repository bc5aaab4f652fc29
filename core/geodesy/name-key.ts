/** What the spellings of one name share: `D_OSGB_1936`, `GCS_OSGB_1936` and `OSGB 1936` give one key. */
export function nameKey(name: string): string {
  return name
    .replace(/^(D|GCS)_/i, "")
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\d+]/gu, "");
}
