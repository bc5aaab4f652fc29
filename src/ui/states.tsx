import { Button, Center, Circle, Flex, Skeleton, Stack, Text } from "@chakra-ui/react";
import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

export function Empty({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}) {
  return (
    <Center flexDirection="column" gap="2" px="6" py={{ base: "4", sm: "8" }} textAlign="center">
      <Circle size="10" bg="bg.muted" color="fg.muted" mb="1" hideBelow="sm">
        <Icon size={20} />
      </Circle>
      <Text fontWeight="semibold" fontSize="14px">
        {title}
      </Text>
      {text && (
        <Text color="fg.muted" maxW="sm">
          {text}
        </Text>
      )}
      <Flex gap="2" mt="2" wrap="wrap" justify="center">
        {children}
      </Flex>
    </Center>
  );
}

export function Failed({ message, onRetry }: { message: string; onRetry: () => void }) {
  const { t } = useTranslation();
  return (
    <div role="alert">
      <Empty icon={CloudOff} title={t("common.loadFailed")} text={message}>
        <Button variant="outline" colorPalette="gray" onClick={onRetry}>
          {t("common.retry")}
        </Button>
      </Empty>
    </div>
  );
}

export function Loading() {
  const { t } = useTranslation();
  return (
    <Stack role="status" aria-label={t("common.loading")} p="4" gap="3">
      {["70%", "90%", "55%"].map((width) => (
        <Skeleton key={width} h="4" w={width} />
      ))}
    </Stack>
  );
}

/** The loading and failed states of a list or a panel. What has been loaded stays on show through a failed refresh. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failed message={query.error.message} onRetry={() => void query.refetch()} /> : <Loading />;
}
