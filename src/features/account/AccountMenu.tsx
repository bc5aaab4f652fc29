import { Box, Circle, IconButton, Menu, Text } from "@chakra-ui/react";
import { Gem, Phone, UserRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { isLanguage, LANGUAGES } from "#core/contract/languages.ts";
import { prefixOf, regionKeyOf } from "#core/contract/regions.ts";
import { usageText } from "#src/i18n/usage-text.ts";
import { changeOwnLanguage, useAuth } from "#src/state/auth.ts";
import { useBrand } from "#src/state/brand.ts";
import { useLanguage } from "#src/state/language.ts";
import { THEMES, usePreferences } from "#src/state/preferences.ts";
import { chooseRegion, useRegions } from "#src/state/region.ts";
import { useSpace } from "#src/state/space.ts";
import { type Action, ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { callAddress } from "#src/ui/SupportPhone.tsx";

function Choices({
  title,
  value,
  options,
  onChange,
}: {
  title: string;
  value: string;
  options: [string, string][];
  onChange: (value: string) => void;
}) {
  return (
    <Menu.RadioItemGroup value={value} onValueChange={(details) => onChange(details.value)}>
      <Menu.Separator />
      <Menu.ItemGroupLabel textStyle="caption" color="fg.muted">
        {title}
      </Menu.ItemGroupLabel>
      {options.map(([option, label]) => (
        <Menu.RadioItem key={option} value={option}>
          {label}
          <Menu.ItemIndicator />
        </Menu.RadioItem>
      ))}
    </Menu.RadioItemGroup>
  );
}

function Usage() {
  const { t } = useTranslation();
  const space = useSpace();
  const usage = usageText(t, space.usedBytes, space.quotaBytes);
  return space.kind === "group" ? t("account.usedIn", { name: space.name, usage }) : usage;
}

export function AccountMenu({ actions }: { actions: Action[] }) {
  const { t } = useTranslation();
  const { user } = useAuth();
  const [, navigate] = useLocation();
  const { language } = useLanguage();
  const theme = usePreferences((preferences) => preferences.theme);
  const { supportPhone } = useBrand();
  const regions = useRegions();
  const open = (page: string) =>
    navigate(page, { state: { from: location.pathname + location.search + location.hash } });
  const trigger = (
    <IconButton aria-label={t("account.menu")} variant="ghost" colorPalette="gray">
      <Circle size="26px" bg="accent.muted" color="accent.fg" fontWeight="semibold">
        {Array.from(user?.name ?? "")[0]?.toUpperCase()}
      </Circle>
    </IconButton>
  );
  return (
    <PopupMenu trigger={trigger}>
      <Box px="2" py="1.5">
        <Text fontWeight="semibold" truncate>
          {user?.name}
        </Text>
        <Text color="fg.muted" truncate>
          {user?.email}
        </Text>
        <Text color="fg.muted">
          <Usage />
        </Text>
      </Box>
      <ActionItem label={t("users.title")} icon={UserRound} run={() => open("/user-center")} />
      <ActionItem label={t("account.membership")} icon={Gem} run={() => open("/vip")} />
      {regions.options.length > 0 && (
        <Choices
          title={t("account.region.label")}
          value={regionKeyOf(regions.current)}
          options={regions.options.map(([prefix, name]) => [regionKeyOf(prefix), name])}
          onChange={(key) => chooseRegion(prefixOf(key))}
        />
      )}
      <Choices
        title={t("account.language")}
        value={language}
        options={LANGUAGES.map(({ key, name }) => [key, name])}
        onChange={(key) => isLanguage(key) && changeOwnLanguage(key)}
      />
      <Choices
        title={t("account.theme")}
        value={theme}
        options={THEMES.map((each) => [each, t(`account.themes.${each}`)])}
        onChange={(chosen) => usePreferences.setState({ theme: chosen as typeof theme })}
      />
      <Menu.Separator />
      {supportPhone && (
        <Menu.Item value="support" asChild>
          <a href={callAddress(supportPhone)}>
            <Phone size={16} />
            <span>
              {t("account.support")} <bdi>{supportPhone}</bdi>
            </span>
          </a>
        </Menu.Item>
      )}
      {actions.map((action) => (
        <ActionItem key={action.label} {...action} />
      ))}
    </PopupMenu>
  );
}
