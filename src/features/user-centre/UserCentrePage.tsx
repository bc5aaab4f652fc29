import { Box, Button, Flex, Heading, Stack } from "@chakra-ui/react";
import {
  ArrowLeft,
  Building2,
  CardSim,
  Gem,
  HardDrive,
  KeyRound,
  Lock,
  Map,
  UserRound,
  UsersRound,
} from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { Customer } from "#core/contract/schemas/accounts.ts";
import { requireSignIn, retryAuth, signOut, useAuth } from "#src/state/auth.ts";
import { usePageTitle } from "#src/state/brand.ts";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { RegionSelect } from "#src/ui/RegionSelect.tsx";
import { Failed, Loading } from "#src/ui/states.tsx";
import { Accounts } from "./Accounts.tsx";
import { Basemaps } from "./Basemaps.tsx";
import { Groups } from "./Groups.tsx";
import { Profile } from "./Profile.tsx";
import { Security } from "./Security.tsx";
import { Tokens } from "./Tokens.tsx";
import { Usage } from "./Usage.tsx";

const SECTIONS = [
  { key: "profile", icon: UserRound, Content: Profile },
  { key: "security", icon: Lock, Content: Security },
  { key: "tokens", icon: KeyRound, Content: Tokens },
  { key: "space", icon: HardDrive, Content: Usage },
  { key: "accounts", icon: UsersRound, Content: Accounts, forAdministrators: true },
  { key: "groups", icon: Building2, Content: Groups, forAdministrators: true },
  { key: "basemaps", icon: Map, Content: Basemaps, forAdministrators: true },
];

/** The administrator's work that has a page of its own. */
const ELSEWHERE = [
  { href: "/vip?section=selling", icon: Gem, label: "orders.section.selling" },
  { href: "/submitsensorinfo?section=requests", icon: CardSim, label: "users.sections.simRequests" },
] as const;

function Centre({ user }: { user: Customer }) {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  // The account menu leaves the address of the project and view that were open.
  const [from] = useState<string>(() => history.state?.from ?? "/");
  const sections = SECTIONS.filter(({ forAdministrators }) => !forAdministrators || user.administrator);
  const open = sections.find(({ key }) => key === query.get("section")) ?? sections[0]!;
  const title = t("users.title");
  usePageTitle(title);

  return (
    <Box minH="100dvh" overflowWrap="anywhere">
      <Flex as="header" minH="44px" px="2" align="center" justify="space-between" bg="bg.panel" borderBottomWidth="1px">
        <Button asChild variant="ghost" colorPalette="gray" minH={{ base: "44px", sm: "0" }}>
          <Link href={from}>
            <ArrowLeft />
            {t("pages.toWorkspace")}
          </Link>
        </Button>
        <QuietButton borderColor="transparent" onClick={signOut}>
          {t("account.signOut")}
        </QuietButton>
      </Flex>
      <Flex
        maxW="1000px"
        mx="auto"
        p={{ base: "3", md: "8" }}
        gap={{ base: "3", md: "8" }}
        direction={{ base: "column", md: "row" }}
      >
        <Stack w={{ md: "210px" }} flexShrink="0" gap="3">
          <Heading as="h1" fontSize="18px" lineHeight="28px" px={{ md: "2.5" }}>
            {title}
          </Heading>
          <Flex as="nav" aria-label={title} gap="1" direction={{ md: "column" }} wrap="wrap">
            {sections.map(({ key, icon: Icon }) => (
              <Button
                key={key}
                asChild
                justifyContent="start"
                gap="2"
                variant={key === open.key ? "subtle" : "ghost"}
                colorPalette={key === open.key ? "accent" : "gray"}
              >
                <Link href={`/user-center?section=${key}`} replace aria-current={key === open.key && "page"}>
                  <Icon />
                  {t(`users.sections.${key}`)}
                </Link>
              </Button>
            ))}
            {user.administrator &&
              ELSEWHERE.map(({ href, icon: Icon, label }) => (
                <Button key={href} asChild justifyContent="start" gap="2" variant="ghost" colorPalette="gray">
                  <Link href={href} state={{ from }}>
                    <Icon />
                    {t(label)}
                  </Link>
                </Button>
              ))}
          </Flex>
        </Stack>
        <Stack as="main" flex="1" minW="0" gap="4">
          <open.Content user={user} />
        </Stack>
      </Flex>
    </Box>
  );
}

export default function UserCentrePage() {
  const { t } = useTranslation();
  const { status, user, error } = useAuth();
  if (user) return <Centre user={user} />;
  if (status === "failed")
    return (
      <>
        <Failed message={error ?? ""} onRetry={retryAuth} />
        <Box w="56" mx="auto">
          <RegionSelect />
        </Box>
      </>
    );
  if (status !== "signedOut") return <Loading />;
  return (
    <PlainPage title={t("users.title")} text={t("users.signedOut")}>
      <Button size="sm" onClick={requireSignIn}>
        {t("account.signIn")}
      </Button>
    </PlainPage>
  );
}
