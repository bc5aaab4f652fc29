import { useTranslation } from "react-i18next";
import { REGION_PARAMETER, regionKeyOf } from "#core/contract/regions.ts";
import { useRegions } from "#src/state/region.ts";
import { SelectField } from "#src/ui/fields.tsx";

function reopenIn(prefix: string): void {
  const page = new URL(location.href);
  page.searchParams.set(REGION_PARAMETER, regionKeyOf(prefix));
  location.replace(page);
}

/** Opens this page in another region. The app's own switcher leads to sign-in, for which a visitor has no account. */
export function PageRegion() {
  const { t } = useTranslation();
  const { options, current } = useRegions();
  if (options.length === 0) return null;
  return <SelectField label={t("account.region.label")} value={current} options={options} onChange={reopenIn} />;
}
