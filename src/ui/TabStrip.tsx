import { Button, Flex, type FlexProps } from "@chakra-ui/react";
import type { KeyboardEvent, ReactNode } from "react";
import { moveAmong } from "./arrow-keys.ts";

interface Props<Tab extends string> extends Omit<FlexProps, "onChange"> {
  tabs: readonly Tab[];
  current: Tab;
  labelOf: (tab: Tab) => ReactNode;
  onChange: (tab: Tab) => void;
}

export function TabStrip<Tab extends string>({ tabs, current, labelOf, onChange, ...strip }: Props<Tab>) {
  function onKeyDown(event: KeyboardEvent) {
    const to = moveAmong(event, event.currentTarget.querySelectorAll("button"), "across");
    if (to !== null) onChange(tabs[to]!);
  }
  return (
    <Flex role="tablist" onKeyDown={onKeyDown} {...strip}>
      {tabs.map((each) => (
        <Button
          key={each}
          role="tab"
          aria-selected={each === current}
          tabIndex={each === current || !tabs.includes(current) ? 0 : -1}
          focusVisibleRing="inside"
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
  // On a phone a second row would take the room of the content.
  wrap: { base: "nowrap", sm: "wrap" },
  overflowX: "auto",
  // The tabs share what room is left, so this shows only where six Russian ones would not fit otherwise.
  css: { "& > button": { px: "0.5" } },
  px: "2",
  py: "1.5",
  borderBottomWidth: "1px",
} as const;
