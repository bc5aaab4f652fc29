import { useTranslation } from "react-i18next";
import { LANGUAGES } from "#core/contract/languages.ts";
import { changeLanguage, useLanguage } from "#src/state/language.ts";
import { Select } from "./fields.tsx";

export function LanguageSelect() {
  const { t } = useTranslation();
  const options = LANGUAGES.map(({ key, name }) => [key, name] as const);
  return (
    <Select
      aria-label={t("account.language")}
      value={useLanguage().language}
      options={options}
      onChange={changeLanguage}
    />
  );
}
