import { useEffect, useMemo, useState } from "react";
import type { Feature, Vertex } from "#core/survey/features.ts";
import { sitesAround } from "#src/state/sites.ts";
import { useDraft } from "./draft.ts";
import { useNamedPoint, useNotation, useShownTexts, useTypedSystem } from "./entry-choices.tsx";
import { type EntryField, FIELDS, isRelative, type Mode, readEntry, type Texts } from "./read-entry.ts";
import type { Bench } from "./use-bench.ts";

export interface EntrySetting {
  bench: Bench;
  /** What a bearing and distance, or offsets, count from. */
  from: Vertex | null;
  /** Whether they may count from a named point instead. */
  fromNamed?: boolean;
  /** The vertex whose values the coordinates begin with. */
  editing?: Vertex;
  line?: Feature;
}

export type Typed = ReturnType<typeof useTypedEntry>;

/** The fields' texts and what they mean. What they would add shows on the map as it is typed. */
export function useTypedEntry(mode: Mode, { bench, from, fromNamed, editing, line }: EntrySetting) {
  const { typedIn, systemChoice } = useTypedSystem(bench, editing !== undefined);
  const { habits, notationChoice } = useNotation(mode, typedIn);
  const shown = useShownTexts(mode === "coordinates" ? editing : undefined, bench.space, habits.notation);

  // What was typed about one vertex is not about the next.
  const [typed, setTyped] = useState<{ about?: Vertex; texts: Texts }>({ texts: {} });
  const own = FIELDS[mode];
  const hasOrigin = isRelative(mode) && fromNamed;
  const names: EntryField[] = hasOrigin ? ["point", ...own] : own;
  const given = typed.about === editing ? typed.texts : {};
  const textsKey = JSON.stringify(
    Object.fromEntries(names.map((name) => [name, given[name] ?? shown?.texts[name] ?? ""])),
  );
  const texts = useMemo(() => JSON.parse(textsKey) as Texts, [textsKey]);
  const touched = own.some((name) => texts[name] !== (shown?.texts[name] ?? ""));

  const { named, unknown, pointChoice } = useNamedPoint(texts.point ?? "");
  const sites = useMemo(() => sitesAround(bench.layer, bench.table), [bench.layer, bench.table]);
  const entry = useMemo(
    () => readEntry({ mode, texts, habits, bench, sites, typedIn, named, from, shown, line }),
    [mode, texts, habits, bench, sites, typedIn, named, from, shown, line],
  );
  useEffect(() => {
    useDraft.setState({ typed: entry.aimed && touched ? { aimed: entry.aimed, from: entry.from } : null });
    return () => useDraft.setState({ typed: null });
  }, [entry, touched]);

  return {
    mode,
    typedIn,
    names,
    texts,
    textsKey,
    touched,
    entry,
    systemChoice,
    notationChoice,
    pointChoice,
    faultOf: (name: EntryField) => (name === "point" && unknown ? "noPoint" : entry.misread[name]),
    firstLacking: () =>
      names.find((name) => entry.misread[name] || (name === "point" ? unknown || !from : !texts[name])),
    write: (changes: Texts) => {
      setTyped({ about: editing, texts: { ...given, ...changes } });
      useDraft.setState({ pointer: null });
    },
    /** The point that is counted from stays. */
    clear: () => setTyped({ about: editing, texts: hasOrigin ? { point: texts.point } : {} }),
  };
}
