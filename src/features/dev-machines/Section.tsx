import { Box, type BoxProps, Flex, Heading } from "@chakra-ui/react";
import type { ReactNode } from "react";

interface SectionProps extends BoxProps {
  title: string;
  aside?: ReactNode;
}

export function Section({ title, aside, children, ...box }: SectionProps) {
  return (
    <Box as="section" aria-label={title} p="3" borderBottomWidth="1px" {...box}>
      <Flex align="center" justify="space-between" mb="2">
        <Heading as="h2" textStyle="xs" fontWeight="semibold" color="fg.muted">
          {title}
        </Heading>
        {aside}
      </Flex>
      {children}
    </Box>
  );
}
