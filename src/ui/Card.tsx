import { Box, Flex, Heading, Stack, Text } from "@chakra-ui/react";
import type { ReactNode } from "react";

/** A titled part of a page that has no map. */
export function Card({
  title,
  text,
  action,
  children,
}: {
  title: string;
  text?: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <Stack
      as="section"
      aria-label={title}
      gap="4"
      p={{ base: "4", md: "5" }}
      bg="bg.panel"
      rounded="lg"
      borderWidth="1px"
    >
      <Flex gap="3" justify="space-between" align="start" wrap="wrap">
        <Box flex="1 1 220px" minW="0">
          <Heading as="h2" fontSize="15px" lineHeight="24px">
            {title}
          </Heading>
          {text && <Text color="fg.muted">{text}</Text>}
        </Box>
        {action}
      </Flex>
      {children}
    </Stack>
  );
}
