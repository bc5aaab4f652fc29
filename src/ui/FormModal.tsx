import { Button, Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Modal } from "./Modal.tsx";
import { Message } from "./notes.tsx";
import { QuietButton } from "./QuietButton.tsx";

interface Props {
  title: string;
  submitLabel: string;
  /** For what takes something away. */
  grave?: boolean;
  /** The call that submitting makes, whose failure shows under the fields. */
  write?: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function FormModal({ title, submitLabel, grave, write, onSubmit, onClose, children }: Props) {
  const { t } = useTranslation();
  const footer = (
    <>
      <QuietButton onClick={onClose}>{t("common.cancel")}</QuietButton>
      <Button type="submit" loading={write?.isPending} {...(grave && { colorPalette: "red" })}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Modal
      title={title}
      width="440px"
      onClose={onClose}
      onSubmit={() => write?.isPending || onSubmit()}
      footer={footer}
    >
      <Stack gap="4" overflowWrap="anywhere">
        {children}
        {write?.error && (
          <Message tone="error" boxed>
            {write.error.message}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}
