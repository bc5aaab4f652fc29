import { Button, Flex, type FlexProps } from "@chakra-ui/react";
import type { ReactNode } from "react";

interface Props<Tab extends string> extends Omit<FlexProps, "onChange"> {
  tabs: readonly Tab[];
  current: Tab;
  labelOf: (tab: Tab) => ReactNode;
  onChange: (tab: Tab) => void;
}

export function TabStrip<Tab extends string>({ tabs, current, labelOf, onChange, ...strip }: Props<Tab>) {
  return (
    <Flex role="tablist" {...strip}>
      {tabs.map((each) => (
        <Button
          key={each}
          role="tab"
          aria-selected={each === current}
          flex="1 0 auto"
          h={{ base: "11", sm: "7" }}
          px="1"
          gap="1"
          fontSize="12px"
          {...(each === current ? { variant: "subtle" } : { variant: "ghost", colorPalette: "gray" })}
          onClick={() => onChange(each)}
        >
          {labelOf(each)}
        </Button>
      ))}
    </Flex>
  );
}

/** For the strip at the top of a drawer. */
export const DRAWER_TABS = {
  position: { sm: "sticky" },
  top: "0",
  zIndex: "1",
  bg: "bg.panel",
  wrap: "wrap",
  px: "2",
  py: "1.5",
  borderBottomWidth: "1px",
} as const;
