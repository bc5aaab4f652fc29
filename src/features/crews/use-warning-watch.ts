import { useEffect, useEffectEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { WarningRecord } from "#core/contract/schemas/crews.ts";
import { showRecord } from "#src/state/crews.ts";
import { useReply } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { showToast } from "#src/ui/toast.ts";

export function useOpenWarningCount(): number {
  const { id } = useSpace();
  return useReply("listOpenWarnings", {}).data?.counts[id] ?? 0;
}

/** Tells of each warning that fires in any of the user's spaces, whichever drawer is open. */
export function useWarningWatch(): void {
  const { t } = useTranslation();
  const [space, newest] = [useSpace(), useReply("listOpenWarnings", {}).data?.newest];
  const seenUntil = useRef<string>(undefined);

  const tell = useEffectEvent(([record, ...others]: WarningRecord[]) => {
    if (!record) return;
    const names = {
      device: record.deviceName,
      event: t(`notes.crews.kind.${record.kind}`),
      warning: record.warningName,
    };
    const parts = [
      record.simulated && t("notes.crews.simulated"),
      t("crews.fired", names),
      others.length > 0 && t("crews.andMore", { amount: others.length }),
    ];
    showToast({
      type: "warning",
      id: record.id,
      title: parts.filter(Boolean).join(" · "),
      lasting: true,
      action: { label: t("crews.show"), onClick: () => showRecord(record, space.id) },
    });
  });
  useEffect(() => {
    if (!newest) return;
    const before = seenUntil.current;
    if (before !== undefined) tell(newest.filter(({ createdAt }) => createdAt > before));
    seenUntil.current = [before ?? "", newest[0]?.createdAt ?? ""].sort()[1];
  }, [newest]);
}
