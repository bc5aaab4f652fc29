import { CheckCheck, FileDown, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { call } from "#src/api/client.ts";
import { saveBlob } from "#src/api/download.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";
import { useCrewChoices, type useRecords } from "./use-crew.ts";

/** What can be done to the listed records together. */
export function RecordsMenu({ filter, query }: ReturnType<typeof useRecords>) {
  const { t } = useTranslation();
  const { id: spaceId } = useSpace();
  const day = useCrewChoices(({ records }) => records.day);
  const [acknowledge, clear] = [
    useWrite("acknowledgeWarnings", ["warning"]),
    useWrite("clearWarningRecords", ["warning"], { quiet: true }),
  ];
  const [isClearing, setClearing] = useState(false);
  const { items = [], total = 0 } = query.data ?? {};
  const open = items.filter(({ acknowledgedAt }) => !acknowledgedAt);

  const noneOpen = useLacking("editor") ?? (open.length > 0 ? null : t("crews.records.noneOpen"));
  // Never what arrives after the list was seen.
  const seen = day
    ? { ids: open.map(({ id }) => id) }
    : {
        until: items
          .map(({ createdAt }) => createdAt)
          .sort()
          .at(-1)!,
      };
  const actions = [
    {
      label: t(day ? "crews.records.acknowledgePage" : "crews.records.acknowledgeAll"),
      icon: CheckCheck,
      disabledReason: noneOpen,
      run: () => acknowledge.mutate({ body: { spaceId, ...seen } }),
    },
    {
      label: t("crews.records.export"),
      icon: FileDown,
      disabledReason: total > 0 ? null : t("crews.records.none"),
      run: () =>
        attempt(call("exportWarningRecords", { query: filter }), ({ fileName, text }) =>
          saveBlob(new Blob([text], { type: "text/csv" }), fileName),
        ),
    },
    {
      label: t("crews.records.clear"),
      icon: Trash2,
      disabledReason: useLacking("admin"),
      run: () => setClearing(true),
    },
  ];
  return (
    <>
      <ActionMenu label={t("common.actionsFor", { name: t("crews.tab.records") })} actions={actions} />
      {isClearing && (
        <FormModal
          grave
          title={t("crews.records.clear")}
          submitLabel={t("common.delete")}
          write={clear}
          onSubmit={() => clear.mutate({ body: { spaceId } }, { onSuccess: () => setClearing(false) })}
          onClose={() => setClearing(false)}
        >
          {t("crews.sure.clear")}
        </FormModal>
      )}
    </>
  );
}
