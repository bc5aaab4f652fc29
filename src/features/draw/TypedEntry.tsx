import { Button, Flex, Stack } from "@chakra-ui/react";
import { type KeyboardEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { workspaceCamera } from "#src/map/camera.ts";
import { bringIntoView } from "#src/map/sketch/sheet-space.ts";
import { Select } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { EntryFields } from "./EntryFields.tsx";
import { FarWarning } from "./FarWarning.tsx";
import { type Entry, type EntryField, FIELDS, type Mode, type Texts, withAxesSwapped } from "./read-entry.ts";
import { tellTool } from "./tools.ts";
import { type EntrySetting, useTypedEntry } from "./use-typed-entry.ts";

export type Complete = Entry & { aimed: NonNullable<Entry["aimed"]>; mode: Mode };

interface Props extends EntrySetting {
  modes: [Mode, ...Mode[]];
  /** A change of height means something even where `from` has none. */
  risesAlone?: boolean;
  /** Enter runs the first. */
  actions: (mode: Mode) => { label: string; run: (entry: Complete) => void }[];
  /** Enter was pressed in empty fields. */
  onEmpty?: () => void;
}

/** Whatever can be clicked can be typed here. */
export function TypedEntry({ modes, risesAlone, actions, onEmpty, ...setting }: Props) {
  const { bench, from, editing } = setting;
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const [chosen, setChosen] = useState(modes[0]);
  const mode = modes.includes(chosen) ? chosen : modes[0];
  const typed = useTypedEntry(mode, setting);
  const { entry, texts, textsKey, touched, clear } = typed;

  const [typingIn, setTypingIn] = useState<EntryField | null>(null);
  /** The action that waits for an answer, and the texts that it was asked of. */
  const [held, setHeld] = useState<{ action: number; textsKey: string } | null>(null);
  const doubt = held?.textsKey === textsKey ? entry.doubt : undefined;
  function write(changes: Texts) {
    setHeld(null);
    typed.write(changes);
  }
  const focus = (name?: EntryField) => form.current?.querySelector<HTMLInputElement>(`[name=${name}]`)?.focus();

  function submit(action: number, confirmed = false) {
    setTypingIn(null);
    if (!touched && onEmpty) return onEmpty();
    if (entry.doubt && touched && !confirmed) return setHeld({ action, textsKey });
    setHeld(null);
    if (!entry.aimed) return focus(typed.firstLacking());
    actions(mode)[action]!.run({ ...entry, aimed: entry.aimed, mode });
    bringIntoView(workspaceCamera, bench.frame, entry.aimed.at);
    clear();
    if ((confirmed || form.current?.contains(document.activeElement)) && !editing) focus(FIELDS[mode][0]);
  }
  function onKey(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (touched) clear();
    else tellTool("escape");
  }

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
        <EntryFields
          typed={typed}
          space={bench.space}
          hasFrom={from !== null}
          typingIn={typingIn}
          onTypingIn={setTypingIn}
          onWrite={write}
        />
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
