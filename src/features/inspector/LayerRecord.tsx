import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatDate } from "#src/i18n/format.ts";
import { openHistory } from "#src/state/editing-panels.ts";
import { useLayerReport } from "#src/state/project.ts";
import { Notes } from "#src/ui/notes.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";

export function LayerReport({ layer }: { layer: Layer }) {
  const { t, i18n } = useTranslation();
  const source = useLayerReport(layer);
  if (!layer.version.importId) return null;
  const hasRows = layer.kind === "features";
  return (
    <Section title={t("inspector.report")}>
      <Loaded query={source}>
        {({ files, report }) => (
          <>
            <Facts
              rows={[
                [t("import.file"), files[0]!.path],
                ...(hasRows
                  ? (["kept", "skipped"] as const).map((key): [string, string | undefined] => [
                      t(`inspector.${key}`),
                      report?.[key].toLocaleString(i18n.language),
                    ])
                  : []),
              ]}
            />
            {/* The datum shift stands under the system, which may have changed since the import. */}
            <Notes notes={report?.notes.filter(({ code }) => !code.startsWith("datum")) ?? []} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function LayerHistory({ layer: { version } }: { layer: Layer }) {
  const { t } = useTranslation();
  return (
    <Section title={t("inspector.history")}>
      <Facts rows={[[t("editing.history.version", { number: version.number }), formatDate(version.createdAt)]]} />
      <QuietButton alignSelf="start" onClick={openHistory}>
        {t("editing.history.open")}
      </QuietButton>
    </Section>
  );
}
