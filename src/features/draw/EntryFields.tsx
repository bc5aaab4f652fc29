import { Grid, Stack } from "@chakra-ui/react";
import type { ClipboardEvent } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/survey/drawing/space.ts";
import { splitPasted } from "#core/survey/drawing/typed-numbers.ts";
import { axisTitle } from "#src/ui/coordinates.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { type EntryField, FIELDS, type Texts } from "./read-entry.ts";
import type { Typed } from "./use-typed-entry.ts";
import { bearingTitle, unitOf } from "./wording.ts";

interface Props {
  typed: Typed;
  space: Space;
  /** Whether there is a vertex to count from where no point is named. */
  hasFrom: boolean;
  /** A value that is half typed is not yet wrong. */
  typingIn: EntryField | null;
  onTypingIn: (name: EntryField | null) => void;
  onWrite: (changes: Texts) => void;
}

/** The fields of one way of typing, and what is wrong with them. */
export function EntryFields({ typed, space, hasFrom, typingIn, onTypingIn, onWrite }: Props) {
  const { t } = useTranslation();
  const { mode, names, texts, typedIn } = typed;
  function onPaste(event: ClipboardEvent) {
    const parts = splitPasted(event.clipboardData.getData("text"));
    if (!parts) return;
    event.preventDefault();
    onWrite(Object.fromEntries(FIELDS[mode].map((name, i) => [name, parts[i] ?? ""])));
  }

  function titleOf(name: EntryField): string {
    if (name === "north" || name === "east" || name === "height") return axisTitle(t, typedIn, name);
    if (name === "point") return mode === "point" ? t("draw.field.point") : t("draw.field.fromPoint");
    return name === "bearing" ? bearingTitle(t, space) : `${t(`draw.field.${name}`)}, ${unitOf(t, space)}`;
  }
  const isOptional = (name: EntryField) =>
    name === "height" || name === "rise" || (name === "point" && mode !== "point" && hasFrom);
  const faultOf = (name: EntryField) => (name === typingIn ? undefined : typed.faultOf(name));
  const faults = names.filter(faultOf).map((name) => `${titleOf(name)}: ${t(`draw.misread.${faultOf(name)}`)}`);

  return (
    <>
      {mode === "coordinates" && typed.systemChoice}
      <Grid templateColumns="1fr 1fr" gap="2" alignItems="end">
        {names.map((name) => (
          <Stack key={name} gridColumn={name === "point" || name === "along" ? "span 2" : undefined}>
            <TextField
              name={name}
              label={titleOf(name)}
              value={texts[name] ?? ""}
              aria-invalid={faultOf(name) ? true : undefined}
              placeholder={isOptional(name) ? t("draw.optional") : undefined}
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
              dir="ltr"
              onChange={(text) => (onWrite({ [name]: text }), onTypingIn(name))}
              onBlur={() => onTypingIn(null)}
              onPaste={name === "north" ? onPaste : undefined}
            />
          </Stack>
        ))}
        {typed.notationChoice}
      </Grid>
      {typed.pointChoice}
      {faults.map((text) => (
        <Message key={text} tone="error">
          {text}
        </Message>
      ))}
    </>
  );
}
