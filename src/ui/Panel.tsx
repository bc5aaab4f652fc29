import { Box, Flex, Heading, Stack, type StackProps } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { scrollByKeys } from "./scroller-focus.ts";

/** The frame of a drawer or of the inspector: a title row over content that scrolls. */
export function Panel({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <Flex as="section" data-panel aria-label={title} direction="column" h="full" minH="0">
      <Flex
        align="center"
        gap="1"
        minH={{ base: "53px", sm: "44px" }}
        ps="4"
        pe="2"
        borderBottomWidth="1px"
        flexShrink="0"
      >
        <Heading as="h2" flex="1" fontSize="14px" lineHeight="20px" truncate title={title}>
          {title}
        </Heading>
        {actions}
      </Flex>
      <Box ref={scrollByKeys} flex="1" minH="0" overflowY="auto" focusVisibleRing="inside">
        {children}
      </Box>
    </Flex>
  );
}

interface GroupProps extends StackProps {
  title: string;
  action?: ReactNode;
}

/** Related controls or facts under a small heading. */
export function Group({ title, action, children, ...rest }: GroupProps) {
  return (
    <Stack gap="2" {...rest}>
      <Flex align="center" justify="space-between" gap="2">
        <Heading as="h3" textStyle="caption" color="fg.muted" fontWeight="semibold">
          {title}
        </Heading>
        {action}
      </Flex>
      {children}
    </Stack>
  );
}

/** A group that spans a panel. */
export function Section(props: GroupProps) {
  return <Group px="4" py="3" borderBottomWidth="1px" borderColor="border.muted" {...props} />;
}

/** Labels with their values at the far edge, where digits line up. */
export function Facts({ rows, wide }: { rows: [label: string, value: ReactNode][]; wide?: boolean }) {
  return (
    <Box as="dl">
      {rows.map(([label, value], i) => (
        <Flex key={i} justify="space-between" gap="4" py="0.5">
          <Box as="dt" color="fg.muted" maxW={wide ? "80%" : "55%"} flexShrink="0" overflowWrap="anywhere">
            {label}
          </Box>
          <Box as="dd" textAlign="end" fontVariantNumeric="tabular-nums" overflowWrap="anywhere">
            <bdi>{value}</bdi>
          </Box>
        </Flex>
      ))}
    </Box>
  );
}
