import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { formatPacked } from "#core/geodesy/angles.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { sameNumbers } from "#core/survey/drawing/carry.ts";
import { pointsNamed } from "#core/survey/drawing/names.ts";
import type { Snap } from "#core/survey/drawing/snap.ts";
import { decimalsOf, samePlace, type Space } from "#core/survey/drawing/space.ts";
import type { Notation } from "#core/survey/drawing/typed-numbers.ts";
import type { Vertex } from "#core/survey/features.ts";
import { useSnapSources } from "#src/map/sketch/use-snap-sources.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { AXES, placesOf, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { useDraft } from "./draft.ts";
import type { Mode, Texts } from "./read-entry.ts";
import type { Bench } from "./use-bench.ts";

/** The project's system, with the layer's own on offer where that differs. A stored vertex is edited in its own. */
export function useTypedSystem({ space }: Bench, ownOnly: boolean) {
  const { t } = useTranslation();
  const { ruler } = useSheet();
  const [choice, setChoice] = useState<"project" | "layer">("project");
  const differs = !ownOnly && !sameNumbers(ruler, space);
  const systemChoice = differs && (
    <SelectField
      label={t("draw.typedIn")}
      value={choice}
      options={[
        ["project", systemTitle(ruler.system!)],
        ["layer", systemTitle(space.system!)],
      ]}
      onChange={setChoice}
    />
  );
  return { typedIn: differs && choice === "project" ? ruler : space, systemChoice };
}

export function useNotation(mode: Mode, typedIn: Space) {
  const { t, i18n } = useTranslation();
  const subject = mode === "leg" ? "bearing" : "position";
  const notation = useDraft(({ notations }) => notations[subject]);
  const decimalComma = (0.5).toLocaleString(i18n.language).includes(",");
  const notationChoice = (mode === "leg" || (mode === "coordinates" && typedIn.geographic)) && (
    <SelectField<Notation>
      label={t("draw.notation")}
      value={notation}
      options={[
        ["degrees", t("draw.decimalDegrees")],
        ["dd.mmss", "dd.mmss"],
      ]}
      onChange={(chosen) => useDraft.setState(({ notations }) => ({ notations: { ...notations, [subject]: chosen } }))}
    />
  );
  return { habits: useMemo(() => ({ notation, decimalComma }), [notation, decimalComma]), notationChoice };
}

/** A stored vertex as the fields spell it. */
export function useShownTexts(vertex: Vertex | undefined, space: Space, notation: Notation) {
  return useMemo(() => {
    if (!vertex) return undefined;
    const texts: Texts = {};
    AXES.forEach((axis, i) => {
      const packed = space.geographic && notation === "dd.mmss" && axis !== "height";
      texts[axis] = packed
        ? formatPacked(vertex[axis], 5)
        : writtenDigits(vertex[axis] ?? NaN, decimalsOf(vertex)[i]!, placesOf(space, axis));
    });
    return { vertex, texts };
  }, [vertex, space, notation]);
}

/** The same digits in two systems are two places. */
const isSame = (a: Snap, b: Snap) =>
  samePlace(a.vertex, b.vertex) && a.vertex.height === b.vertex.height && sameNumbers(a.source.space, b.source.space);
const keyOf = ({ source, row }: Snap) => `${source.id} ${source.table.ids[row]}`;

/** A name that several points share means none of them until one is chosen. */
export function useNamedPoint(name: string) {
  const { t } = useTranslation();
  const sources = useSnapSources();
  const [key, setKey] = useState("");
  const found = useMemo(
    () => pointsNamed(sources, name).filter((each, i, all) => !all.slice(0, i).some((other) => isSame(each, other))),
    [sources, name],
  );
  const named = (found.length === 1 ? found[0] : found.find((each) => keyOf(each) === key)) ?? null;
  const titleOf = ({ source, vertex }: Snap) =>
    `${AXES.map((axis) => showCoordinate(source.space, axis, vertex[axis])).join("  ")} · ${source.name}`;
  const pointChoice = found.length > 1 && (
    <SelectField
      label={t("draw.severalNamed")}
      value={named ? key : ""}
      options={[["", t("draw.chooseOne")], ...found.map((each) => [keyOf(each), titleOf(each)] as const)]}
      onChange={setKey}
    />
  );
  return { named, unknown: name.trim() !== "" && found.length === 0, pointChoice };
}
