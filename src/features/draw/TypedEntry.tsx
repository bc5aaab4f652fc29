import { Button, Flex, Grid, Stack } from "@chakra-ui/react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { splitPasted } from "#core/survey/drawing/typed-numbers.ts";
import type { Feature, Vertex } from "#core/survey/features.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { bringIntoView } from "#src/map/sketch/sheet-space.ts";
import { sitesAround } from "#src/state/sites.ts";
import { axisTitle } from "#src/ui/coordinates.ts";
import { Select, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { useDraft } from "./draft.ts";
import { useNamedPoint, useNotation, useShownTexts, useTypedSystem } from "./entry-choices.tsx";
import { FarWarning } from "./FarWarning.tsx";
import {
  type Entry,
  type EntryField,
  FIELDS,
  isRelative,
  type Mode,
  readEntry,
  type Texts,
  withAxesSwapped,
} from "./read-entry.ts";
import { tellTool } from "./tools.ts";
import type { Bench } from "./use-bench.ts";
import { bearingTitle, unitOf } from "./wording.ts";

export type Complete = Entry & { aimed: NonNullable<Entry["aimed"]>; mode: Mode };

interface Props {
  bench: Bench;
  modes: [Mode, ...Mode[]];
  /** What a bearing and distance, or offsets, count from. */
  from: Vertex | null;
  /** Whether they may count from a named point instead. */
  fromNamed?: boolean;
  /** A change of height means something even where `from` has none. */
  risesAlone?: boolean;
  /** The vertex whose values the coordinates begin with. */
  editing?: Vertex;
  line?: Feature;
  /** Enter runs the first. */
  actions: (mode: Mode) => { label: string; run: (entry: Complete) => void }[];
  /** Enter was pressed in empty fields. */
  onEmpty?: () => void;
}

/** Whatever can be clicked can be typed here. What it would add shows on the map as it is typed. */
export function TypedEntry({ bench, modes, from, fromNamed, risesAlone, editing, line, actions, onEmpty }: Props) {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const [chosen, setChosen] = useState(modes[0]);
  const mode = modes.includes(chosen) ? chosen : modes[0];
  const { typedIn, systemChoice } = useTypedSystem(bench, editing !== undefined);
  const { habits, notationChoice } = useNotation(mode, typedIn);
  const shown = useShownTexts(mode === "coordinates" ? editing : undefined, bench.space, habits.notation);

  // What was typed about one vertex is not about the next.
  const [typed, setTyped] = useState<{ about?: Vertex; texts: Texts }>({ texts: {} });
  const own = FIELDS[mode];
  const names: EntryField[] = isRelative(mode) && fromNamed ? ["point", ...own] : own;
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

  // A value that is half typed is not yet wrong.
  const [typingIn, setTypingIn] = useState<EntryField | null>(null);
  /** The action that waits for an answer, and the texts that it was asked of. */
  const [held, setHeld] = useState<{ action: number; textsKey: string } | null>(null);
  const doubt = held?.textsKey === textsKey ? entry.doubt : undefined;
  function write(changes: Texts) {
    setHeld(null);
    setTyped({ about: editing, texts: { ...given, ...changes } });
    useDraft.setState({ pointer: null });
  }
  const clear = () => setTyped({ about: editing, texts: isRelative(mode) && fromNamed ? { point: texts.point } : {} });
  const focus = (name?: EntryField) => form.current?.querySelector<HTMLInputElement>(`[name=${name}]`)?.focus();

  function submit(action: number, confirmed = false) {
    setTypingIn(null);
    if (!touched && onEmpty) return onEmpty();
    if (entry.doubt && touched && !confirmed) return setHeld({ action, textsKey });
    setHeld(null);
    if (!entry.aimed)
      return focus(names.find((name) => entry.misread[name] || (name === "point" ? unknown || !from : !texts[name])));
    actions(mode)[action]!.run({ ...entry, aimed: entry.aimed, mode });
    bringIntoView(workspaceCamera, bench.frame, entry.aimed.at);
    clear();
    if ((confirmed || form.current?.contains(document.activeElement)) && !editing) focus(own[0]);
  }
  function onKey(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (touched) clear();
    else tellTool("escape");
  }
  function onPaste(event: ClipboardEvent) {
    const parts = splitPasted(event.clipboardData.getData("text"));
    if (!parts) return;
    event.preventDefault();
    write(Object.fromEntries(own.map((name, i) => [name, parts[i] ?? ""])));
  }

  function titleOf(name: EntryField): string {
    if (name === "north" || name === "east" || name === "height") return axisTitle(t, typedIn, name);
    if (name === "point") return mode === "point" ? t("draw.field.point") : t("draw.field.fromPoint");
    return name === "bearing" ? bearingTitle(t, bench.space) : `${t(`draw.field.${name}`)}, ${unitOf(t, bench.space)}`;
  }
  const faultOf = (name: EntryField) =>
    name === typingIn ? undefined : name === "point" && unknown ? "noPoint" : entry.misread[name];
  const faults = names.filter(faultOf).map((name) => `${titleOf(name)}: ${t(`draw.misread.${faultOf(name)}`)}`);
  const warning = entry.warning === "noHeightToRise" && risesAlone ? undefined : entry.warning;
  const [first, ...others] = actions(mode);

  return (
    <form
      ref={form}
      noValidate
      aria-label={t("draw.typed")}
      onKeyDown={onKey}
      onSubmit={(event) => (event.preventDefault(), submit(0))}
    >
      <Stack gap="2">
        <Select
          aria-label={t("draw.typedBy")}
          value={mode}
          options={modes.map((each) => [
            each,
            t(`draw.mode.${each === "leg" && bench.space.geographic ? "geodesic" : each}`),
          ])}
          onChange={setChosen}
        />
        {mode === "coordinates" && systemChoice}
        <Grid templateColumns="1fr 1fr" gap="2" alignItems="end">
          {names.map((name) => (
            <Stack key={name} gridColumn={name === "point" || name === "along" ? "span 2" : undefined}>
              <TextField
                name={name}
                label={titleOf(name)}
                value={texts[name] ?? ""}
                aria-invalid={faultOf(name) ? true : undefined}
                placeholder={
                  name === "height" || name === "rise" || (name === "point" && mode !== "point" && from)
                    ? t("draw.optional")
                    : undefined
                }
                autoComplete="off"
                autoCapitalize="off"
                spellCheck={false}
                dir="ltr"
                onChange={(text) => (write({ [name]: text }), setTypingIn(name))}
                onBlur={() => setTypingIn(null)}
                onPaste={name === "north" ? onPaste : undefined}
              />
            </Stack>
          ))}
          {notationChoice}
        </Grid>
        {pointChoice}
        {faults.map((text) => (
          <Message key={text} tone="error">
            {text}
          </Message>
        ))}
        {warning && !doubt && <Message tone="warning">{t(`draw.${warning}`)}</Message>}
        {doubt && (
          <FarWarning
            doubt={doubt}
            space={bench.space}
            onSwap={() => (write(withAxesSwapped(texts)), focus("north"))}
            onKeep={entry.aimed ? () => submit(held!.action, true) : undefined}
          />
        )}
        <Flex gap="2" wrap="wrap">
          <Button type="submit" variant="subtle">
            {first!.label}
          </Button>
          {others.map(({ label }, i) => (
            <QuietButton key={label} onClick={() => submit(i + 1)}>
              {label}
            </QuietButton>
          ))}
        </Flex>
      </Stack>
    </form>
  );
}
