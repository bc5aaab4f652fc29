import { Box, chakra, Flex, type FlexProps } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { ROW_OPENER } from "./arrow-keys.ts";

interface Props extends Omit<FlexProps, "title"> {
  icon: ReactNode;
  title: string;
  detail?: ReactNode;
  current?: boolean;
  onOpen?: () => void;
  /** Buttons at the row's end. */
  children?: ReactNode;
}

export function ListRow({ icon, title, detail, current, onOpen, onDoubleClick, children, ...rest }: Props) {
  const Main = onOpen ? chakra.button : chakra.div;
  return (
    <Flex
      as="li"
      align="center"
      mx="2"
      pe="1"
      rounded="md"
      bg={current ? "accent.subtle" : undefined}
      _hover={{ bg: current ? "accent.subtle" : "bg.subtle" }}
      {...rest}
    >
      <Main
        {...(onOpen && { ...ROW_OPENER, type: "button", onClick: onOpen, cursor: "pointer", "aria-current": current })}
        onDoubleClick={onDoubleClick as () => void}
        display="flex"
        flex="1"
        minW="0"
        gap="2.5"
        px="2"
        py="1.5"
        rounded="md"
        textAlign="start"
        focusVisibleRing="inside"
      >
        <Flex w="4" h="5" align="center" justify="center" color="fg.muted" flexShrink="0">
          {icon}
        </Flex>
        <Box minW="0" flex="1">
          <Box truncate fontWeight="medium" title={title}>
            {title}
          </Box>
          {detail && (
            <Box textStyle="caption" color="fg.muted" truncate>
              {detail}
            </Box>
          )}
        </Box>
      </Main>
      {children}
    </Flex>
  );
}
