import { Box, Center, Flex, Heading, Stack, Text } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useBrand, usePageTitle } from "#src/state/brand.ts";
import { BrandLogo } from "./BrandLogo.tsx";
import { LanguageSelect } from "./LanguageSelect.tsx";
import { SupportPhone } from "./SupportPhone.tsx";

const GRID =
  "linear-gradient({colors.border.muted} 1px, transparent 1px), linear-gradient(90deg, {colors.border.muted} 1px, transparent 1px)";

/** A card on its own, for the pages that have no map. */
export function PlainPage({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  const { name } = useBrand();
  usePageTitle(title);
  return (
    <Center
      as="main"
      minH="100dvh"
      p="4"
      flexDirection="column"
      gap="5"
      bgImage={GRID}
      bgSize="48px 48px"
      backgroundPosition="center"
    >
      <Flex align="center" gap="2.5" fontSize="18px" fontWeight="semibold">
        <BrandLogo height={32} alt="" />
        {name}
      </Flex>
      <Stack w="full" maxW="400px" gap="4" p="7" bg="bg.panel" rounded="xl" borderWidth="1px" shadow="sm">
        <Stack gap="1">
          <Heading as="h1" fontSize="18px" lineHeight="28px">
            {title}
          </Heading>
          {text && <Text color="fg.muted">{text}</Text>}
        </Stack>
        {children}
      </Stack>
      <Box w="36">
        <LanguageSelect />
      </Box>
      <SupportPhone />
    </Center>
  );
}
