import { Box, Flex, Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useBrand, usePageTitle } from "#src/state/brand.ts";
import { BrandLogo } from "#src/ui/BrandLogo.tsx";

/** Paper is white, whatever the theme on the screen. */
const ON_PAPER = `@media print {
  @page { margin: 18mm }
  html { color-scheme: light !important }
  html, body, body * { color: #000 !important; background: none !important; border-color: #bbb !important }
}`;

/** A page for reading, with no map. `tools` stand beside the brand, and are not printed. */
export function WidePage({ title, tools, children }: { title: string; tools: ReactNode; children: ReactNode }) {
  const { name } = useBrand();
  usePageTitle(title);
  return (
    <Box maxW="820px" mx="auto" px={{ md: "6" }} pb={{ md: "10" }} _print={{ maxW: "none", p: "0!" }}>
      <style>{ON_PAPER}</style>
      <Flex
        as="header"
        px={{ base: "4", md: "0" }}
        py={{ base: "2", md: "5" }}
        gap="3"
        align="center"
        justify="space-between"
        _print={{ px: "0!" }}
      >
        <Flex align="center" gap="2.5" fontSize="16px" fontWeight="semibold" minW="0">
          <BrandLogo height={28} alt="" />
          {name}
        </Flex>
        <Flex gap="2" align="center" flexShrink="0" _print={{ display: "none" }}>
          {tools}
        </Flex>
      </Flex>
      <Stack
        as="main"
        gap="4"
        p={{ base: "4", md: "10" }}
        bg="bg.panel"
        borderYWidth="1px"
        borderXWidth={{ md: "1px" }}
        rounded={{ md: "xl" }}
        _print={{ display: "block", p: "0!", borderWidth: "0!" }}
      >
        {children}
      </Stack>
    </Box>
  );
}
