import { type KeyboardEvent, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { readCell, showCell, type Spelling } from "#core/survey/road/cells.ts";
import { type Cell, type ColumnKind, ROAD_LIMITS } from "#core/survey/road/road.ts";

interface Props {
  kind: ColumnKind;
  cell: Cell | undefined;
  /** The row and the field, by which the keys find it. */
  address: string;
  label: string;
  placeholder: string | undefined;
  fault: { level: string; text: string } | undefined;
  spelling: Spelling;
  readOnly: boolean;
  onChange: (cell: Cell | undefined) => void;
}

/** Plain elements, since a table has hundreds. What is typed shows as it stands until the cell is left or undone. */
export function GridCell({ kind, cell, address, label, placeholder, fault, spelling, readOnly, onChange }: Props) {
  const { t } = useTranslation();
  const [held, setTyped] = useState<{ text: string; cell: Cell | undefined; before: Cell | undefined } | null>(null);
  const typed = held && held.cell === cell ? held : null;
  function takeBack(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key !== "Escape" || event.nativeEvent.isComposing || !typed) return;
    event.stopPropagation();
    const input = event.currentTarget;
    flushSync(() => {
      setTyped(null);
      if (cell !== typed.before) onChange(typed.before);
    });
    input.select();
  }
  const common = {
    "data-cell": address,
    "data-fault": fault?.level,
    "aria-label": label,
    "aria-invalid": fault?.level === "error" || undefined,
    title: fault?.text,
  };
  if (typeof kind !== "string") {
    const isKnown = cell === undefined || kind.includes(cell as string);
    return (
      <select
        {...common}
        disabled={readOnly}
        value={cell ?? ""}
        onChange={({ target }) => onChange(target.value || undefined)}
      >
        <option value="">{placeholder ? t(`roads.word.${placeholder}`) : ""}</option>
        {!isKnown && <option>{cell}</option>}
        {kind.map((word) => (
          <option key={word} value={word}>
            {t(`roads.word.${word}`)}
          </option>
        ))}
      </select>
    );
  }
  return (
    <input
      {...common}
      data-text={kind === "text" || undefined}
      dir={kind === "text" ? "auto" : "ltr"}
      autoComplete="off"
      spellCheck={false}
      maxLength={ROAD_LIMITS.cellLength}
      readOnly={readOnly}
      placeholder={placeholder}
      value={typed ? typed.text : showCell(kind, cell, spelling.lettering!)}
      onChange={({ target: { value: text } }) => {
        const read = readCell(kind, text, spelling);
        setTyped({ text, cell: read, before: typed ? typed.before : cell });
        if (read !== cell) onChange(read);
      }}
      onFocus={({ target }) => target.select()}
      onKeyDown={takeBack}
      onBlur={() => setTyped(null)}
    />
  );
}
