import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { ReadOptions } from "./options.ts";
import { allNotes, readInput } from "./read-input.ts";
import { printNotes, type Terminal } from "./terminal.ts";

/** The only one, or the one of that name. */
export function chosen<Named extends { name: string }>(all: Named[], name: string | undefined, option: string): Named {
  const fold = (text: string) => text.trim().toLowerCase();
  const named = name === undefined ? all : all.filter((each) => fold(each.name) === fold(name));
  const found = named.length === 1 ? named[0] : named.find((each) => each.name === name);
  if (found) return found;
  const names = all
    .slice(0, 50)
    .map((each) => each.name)
    .join(", ");
  if (name !== undefined && named.length === 0 && names) throw new Refusal("road.noSuchName", { name, names });
  throw new Refusal(all.length === 0 ? "road.noneInFile.profile" : "road.chooseByName", { option, names });
}

const isAboutPlace = (code: string) => /^(?:featuresNeedSystem|systemNeeded|suggest|datum|terrain\.loose)/.test(code);

/** For work in a file's own numbers, which needs no place on Earth. One that states no system is taken to be in `usual`. */
export async function readLayers(
  path: string,
  options: ReadOptions & { force?: boolean },
  terminal: Terminal,
  usual: CoordinateSystem | null = null,
) {
  const { review, layers } = await readInput(path, options, terminal, { project: { system: usual, sites: [] } });
  printNotes(
    terminal,
    allNotes(review).filter(({ code }) => !isAboutPlace(code)),
  );
  if (!options.force && review.questions.some(({ code }) => code === "road.columnsUnknown"))
    throw new Refusal("road.columnsNeedForce");
  return layers.map((layer) => ({
    ...layer,
    system: layer.placement?.system ?? null,
    geographic: layer.coordinates === "geographic",
  }));
}
