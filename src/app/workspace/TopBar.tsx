import { Flex, Kbd, Separator, Text } from "@chakra-ui/react";
import { CloudUpload, Search } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PLAIN_BRAND } from "#core/contract/brands.ts";
import { AccountMenu } from "#src/features/account/AccountMenu.tsx";
import { SpaceSwitcher } from "#src/features/groups/SpaceSwitcher.tsx";
import { useBrand } from "#src/state/brand.ts";
import { useScreen } from "#src/state/preferences.ts";
import { uploads, useUploads } from "#src/state/uploads.ts";
import { BrandLogo } from "#src/ui/BrandLogo.tsx";
import { keysOf } from "#src/ui/command.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Breadcrumbs } from "./Breadcrumbs.tsx";
import { useCommands } from "./CommandsProvider.tsx";

function UploadsButton() {
  const { t } = useTranslation();
  const { open, items } = useUploads();
  const busy = items.some(({ phase }) => phase !== "done");
  return (
    <ToolButton
      icon={CloudUpload}
      label={t("uploads.title")}
      pressed={open}
      {...(busy && { color: "accent.fg" })}
      onClick={() => uploads.setOpen(!open)}
    />
  );
}

function SearchButton() {
  const { t } = useTranslation();
  const { search } = useCommands();
  return useScreen() === "phone" ? (
    <ToolButton icon={Search} label={search.label} onClick={search.run} />
  ) : (
    <QuietButton
      w="280px"
      flexShrink="1"
      minW="0"
      justifyContent="start"
      bg="bg.subtle"
      color="fg.muted"
      fontWeight="normal"
      aria-label={search.label}
      onClick={search.run}
    >
      <Search />
      <Text as="span" flex="1" textAlign="start" truncate>
        {t("search.short")}
      </Text>
      <Kbd size="sm" variant="plain" px="0">
        {keysOf(search)}
      </Kbd>
    </QuietButton>
  );
}

function Account() {
  const { help, signOut } = useCommands();
  return <AccountMenu actions={[help, signOut]} />;
}

export function TopBar() {
  const { name } = useBrand();
  const screen = useScreen();
  const phone = screen === "phone";
  return (
    <Flex
      as="header"
      align="center"
      gap={phone ? "0" : "2"}
      h="44px"
      ps="3"
      pe="2"
      flexShrink="0"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      <BrandLogo height={24} hidden={phone} />
      {screen === "wide" && name !== PLAIN_BRAND.name && (
        <Text aria-hidden fontWeight="semibold" maxW="180px" flexShrink="0" truncate>
          {name}
        </Text>
      )}
      <SpaceSwitcher />
      {!phone && <Separator orientation="vertical" h="5" me="2" />}
      <Breadcrumbs />
      <SearchButton />
      <UploadsButton />
      <Account />
    </Flex>
  );
}
