import { Flex } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import { residualsOf } from "#core/survey/surface/quantities.ts";
import { textAt } from "#core/survey/text-column.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { type Content, originOf } from "#src/state/contents.ts";
import { rememberVersion, undo } from "#src/state/editing.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { selectRows } from "#src/state/selection.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { FilterChip } from "#src/ui/FilterChip.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { showToast } from "#src/ui/toast.ts";
import { Run } from "#src/ui/Run.tsx";

const WORST_LISTED = 6;

function checked({ tin, origin }: Content, points: Layer, table: FeatureTable) {
  const { carry, notes } = carrierOf(originOf(points.version), origin);
  const [{ north, east, height }, rejected] = [carry(table), rejectedRows(table)];
  const shots = Array.from(table.ids.keys()).flatMap((row) => {
    const at = table.vertexStarts[row]!;
    const isShot = SHAPES[table.shapes[row]!] === "point" && !rejected.has(row);
    return isShot
      ? {
          row,
          name: textAt(table.names, row) || `#${table.ids[row]}`,
          north: north[at]!,
          east: east[at]!,
          height: height[at]!,
        }
      : [];
  });
  return { ...residualsOf(tin!, shots), notes };
}

function Residuals({ surface, points }: { surface: Content; points: Layer }) {
  const { t } = useTranslation();
  const { data: table, error } = useQuery(tableOptions(points.version));
  const result = useMemo(() => table && orRefusal(() => checked(surface, points, table)), [surface, points, table]);
  if (!result || result instanceof Refusal) return <Failure error={result ?? error} />;
  const { checked: all, unchecked, mean, rmse, notes } = result;
  if (all.length === 0) return <Message tone="warning">{t("terrain.check.none")}</Message>;
  const [{ layer }, by] = [surface, rounded(mean, 3)];
  const inUnit = (key: string) =>
    `${t(`terrain.check.${key}`)}, ${t(`units.symbol.${surface.origin.system?.unit ?? surface.origin.unit ?? "unknown"}`)}`;
  function offerUndo() {
    rememberVersion(layer);
    const action = { label: t("common.undo"), onClick: () => void undo() };
    showToast({ type: "info", title: t("terrain.check.shifted", { by: lengthDigits(by, true) }), action });
  }
  return (
    <>
      <Facts
        rows={[
          [t("terrain.check.checked"), all.length],
          [t("terrain.check.unchecked"), unchecked],
          [inUnit("mean"), lengthDigits(mean, true)],
          [inUnit("rmse"), lengthDigits(rmse)],
          [inUnit("worst"), lengthDigits(all[0]!.difference, true)],
        ]}
      />
      <Flex wrap="wrap" gap="1" mx="-1.5">
        {all.slice(0, WORST_LISTED).map(({ row, name, difference }) => (
          <FilterChip key={row} isOn={false} onChange={() => selectRows(points.id, table!, [row])}>
            {name} <b>{lengthDigits(difference, true)}</b>
          </FilterChip>
        ))}
      </Flex>
      <Message tone="info">{t("terrain.check.signs")}</Message>
      <Notes notes={notes} />
      <Run
        endpoint="startTerrainRun"
        isQuiet
        label={t("terrain.check.shift", { by: lengthDigits(by, true) })}
        request={by === 0 ? null : () => ({ make: "shift", projectId: layer.projectId, surface: layer.version.id, by })}
        onDone={offerUndo}
      />
    </>
  );
}

export function SurfaceCheck({ surface }: { surface: Content }) {
  const { t } = useTranslation();
  const offered = useSheet().layers.filter(({ kind }) => kind === "features");
  const [id, setId] = useState("");
  const points = offered.find((layer) => layer.id === id);
  return (
    <>
      <SelectField
        label={t("terrain.check.points")}
        value={points?.id ?? ""}
        options={[["", "—"], ...offered.map((layer) => [layer.id, layer.name] as const)]}
        onChange={setId}
      />
      {points && <Residuals surface={surface} points={points} />}
    </>
  );
}
