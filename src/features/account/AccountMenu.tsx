import { Box, Circle, IconButton, Menu, Text } from "@chakra-ui/react";
import { UserRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { isLanguage, LANGUAGES } from "#core/contract/languages.ts";
import { formatSize } from "#src/i18n/format.ts";
import { changeOwnLanguage, useAuth } from "#src/state/auth.ts";
import { useLanguage } from "#src/state/language.ts";
import { THEMES, usePreferences } from "#src/state/preferences.ts";
import { useSpace } from "#src/state/space.ts";
import { type Action, ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";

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
  const used = formatSize(space.usedBytes);
  const usage =
    space.quotaBytes === null
      ? t("account.used", { used })
      : t("account.usedOf", { used, quota: formatSize(space.quotaBytes) });
  return space.kind === "group" ? t("account.usedIn", { name: space.name, usage }) : usage;
}

export function AccountMenu({ actions }: { actions: Action[] }) {
  const { t } = useTranslation();
  const { user } = useAuth();
  const [, navigate] = useLocation();
  const { language } = useLanguage();
  const theme = usePreferences((preferences) => preferences.theme);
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
      <ActionItem
        label={t("users.title")}
        icon={UserRound}
        run={() => navigate("/user-center", { state: { from: location.pathname + location.search + location.hash } })}
      />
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
      {actions.map((action) => (
        <ActionItem key={action.label} {...action} />
      ))}
    </PopupMenu>
  );
}
