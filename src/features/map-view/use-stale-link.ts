import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { go, placeOf, usePlace } from "#src/state/address.ts";
import { useLayers } from "#src/state/project.ts";
import { showToast } from "#src/ui/toast.ts";

/** When the address names a layer that is gone, its selection must not pass to another layer's points. */
export function useStaleLink(): void {
  const { t } = useTranslation();
  const id = usePlace("layer");
  const { data: layers, isFetching } = useLayers();
  const gone = id !== null && !isFetching && layers?.every((layer) => layer.id !== id);
  useEffect(() => {
    if (!gone) return;
    if (placeOf("selected")) showToast({ type: "info", title: t("inspector.selectionGone") });
    go({ layer: null }, { replace: true });
  }, [gone, t]);
}
