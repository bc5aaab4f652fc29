import { Box, Flex, Input, Text } from "@chakra-ui/react";
import { Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { copyText } from "#src/ui/copy.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

const ROWS = 50;

export function LongList<Item>({ items, children }: { items: Item[]; children: (item: Item) => ReactNode }) {
  const { t } = useTranslation();
  const [rows, setRows] = useState(ROWS);
  return (
    <>
      <ul>{items.slice(0, rows).map((item) => children(item))}</ul>
      {items.length > rows && <QuietButton onClick={() => setRows(rows + ROWS)}>{t("common.showMore")}</QuietButton>}
    </>
  );
}

/** An item of a list: its name, a line of details, and what can be done with it. */
export function Row({
  title,
  badges,
  details,
  children,
}: {
  title: string;
  badges?: ReactNode;
  details: string[];
  children?: ReactNode;
}) {
  return (
    <Flex as="li" gap="3" py="2" align="center" borderTopWidth="1px" borderColor="border.muted">
      <Box flex="1" minW="0">
        <Flex columnGap="2" align="center" wrap="wrap">
          <Text fontWeight="medium">{title}</Text>
          {badges}
        </Flex>
        <Flex columnGap="3" wrap="wrap" textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
          {details.map((detail) => (
            <span key={detail}>{detail}</span>
          ))}
        </Flex>
      </Box>
      {children}
    </Flex>
  );
}

/** A token or a link that the server will not give again. */
export function SecretDialog({
  title,
  text,
  secret,
  onClose,
}: {
  title: string;
  text: string;
  secret: string;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  return (
    <Modal
      title={title}
      width="560px"
      onClose={onClose}
      footer={<QuietButton onClick={onClose}>{t("common.done")}</QuietButton>}
    >
      <Text mb="3">{text}</Text>
      <Flex gap="2">
        <Input
          readOnly
          aria-label={title}
          value={secret}
          dir="ltr"
          fontFamily="mono"
          onFocus={(event) => event.target.select()}
        />
        <QuietButton onClick={() => copyText(secret)}>
          <Copy />
          {t("users.copy")}
        </QuietButton>
      </Flex>
    </Modal>
  );
}
