import { Grid, Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { isOutlined, useLayers } from "#src/state/project.ts";
import { CheckField } from "#src/ui/fields.tsx";
import { Choices } from "./Choices.tsx";
import { type ScopeName, useScopes } from "./use-scopes.ts";

/** Which features go out: of one layer, or of several, which start as the visible ones. */
export function useScopeChoice(layer: Layer) {
  const all = useLayers().data?.filter((each) => !isOutlined(each)) ?? [];
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const ticked = all.filter(({ id, style }) => ticks[id] ?? style.visible);
  const scopes = useScopes(layer, all.length > 1 ? ticked : null);
  // One picked point is more often being looked at than meant for a file of its own.
  const [name, setName] = useState<ScopeName>(
    (scopes.selected?.count ?? 0) > 1 ? "selected" : scopes.filtered ? "filtered" : "all",
  );
  const [omitHidden, setOmitHidden] = useState(true);
  const scope = scopes[name] ?? scopes.all!;
  const [withRejected, setWithRejected] = useState(false);
  const rejected = scope.rejected + (omitHidden ? 0 : scope.rejectedHidden);
  const count = scope.count - (omitHidden ? scope.hidden : 0) - (withRejected ? 0 : rejected);
  const tick = (id: string, checked: boolean) => setTicks({ ...ticks, [id]: checked });
  const leftOut = { omitHidden, setOmitHidden, rejected, withRejected, setWithRejected };
  return { layer, all, ticked, tick, scopes, name, setName, ...leftOut, scope, count };
}

export function ExportScope({ choice }: { choice: ReturnType<typeof useScopeChoice> }) {
  const { t } = useTranslation();
  const { layer, all, ticked, tick, scopes, name, setName, omitHidden, setOmitHidden, scope } = choice;
  return (
    <Stack gap="2">
      <Choices
        label={t(scopes.all!.pointsAlone ? "export.from" : "export.featuresFrom", { name: layer.name })}
        columns={4}
        value={name}
        onChange={setName}
        options={(Object.keys(scopes) as ScopeName[]).map((each) => {
          const { count = 0, pointsAlone } = scopes[each] ?? {};
          const counted = t(pointsAlone ? "layers.pointCount" : "export.features", { count });
          return {
            value: each,
            title: t(`export.scope.${each}`),
            detail: scopes[each] ? counted : t(`export.noScope.${each}`),
            disabled: each === "several" ? !scopes.several : count === 0,
          };
        })}
      />
      {name === "several" && (
        <Grid
          role="group"
          aria-label={t("export.scope.several")}
          templateColumns="repeat(auto-fill, minmax(200px, 1fr))"
          gap="1.5"
          p="1"
          maxH="132px"
          overflowY="auto"
          overflowWrap="anywhere"
        >
          {all.map((each) => (
            <CheckField
              key={each.id}
              label={each.name}
              checked={ticked.includes(each)}
              onChange={(checked) => tick(each.id, checked)}
            />
          ))}
        </Grid>
      )}
      {scope.hidden > 0 && (
        <CheckField
          label={t("export.omitHidden", { count: scope.hidden })}
          checked={omitHidden}
          onChange={setOmitHidden}
        />
      )}
      {choice.rejected > 0 && (
        <CheckField
          label={t("rtk.exportRejected", { number: choice.rejected })}
          checked={choice.withRejected}
          onChange={choice.setWithRejected}
        />
      )}
    </Stack>
  );
}
