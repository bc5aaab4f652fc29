import type { Note } from "#core/survey/note.ts";
import { Tally } from "./tally.ts";

/** Hands out names that differ by more than letter case, which GIS and CAD programs ignore. */
export function createNamer(taken: string[] = []): (wanted: string) => string {
  const lastNumbers = new Map(taken.map((name) => [name.toLowerCase(), 1]));
  return (wanted) => {
    let name = wanted;
    let nth = lastNumbers.get(wanted.toLowerCase()) ?? 1;
    while (lastNumbers.has(name.toLowerCase())) name = `${wanted} (${++nth})`;
    lastNumbers.set(name.toLowerCase(), 1).set(wanted.toLowerCase(), nth);
    return name;
  };
}

/** Names for attributes that cannot be mistaken for a format's own fields. */
export function attributeFields(attributeNames: string[], ownFields: string[]): { fields: string[]; notes: Note[] } {
  const fields = attributeNames.map(createNamer(ownFields));
  const renamed = new Tally("exportAttributesRenamed", "info");
  attributeNames.forEach((name, i) => name !== fields[i] && renamed.add(`${name} → ${fields[i]}`));
  return { fields, notes: renamed.notes() };
}
