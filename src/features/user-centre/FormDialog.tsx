import { Button, Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Refused } from "#src/ui/Refused.tsx";

interface Props {
  title: string;
  action: string;
  write: { error: Error | null; isPending: boolean };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, write, onSubmit, onClose, children }: Props) {
  const { t } = useTranslation();
  const footer = (
    <>
      <QuietButton onClick={onClose}>{t("common.cancel")}</QuietButton>
      <Button type="submit" loading={write.isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Modal title={title} onClose={onClose} onSubmit={onSubmit} footer={footer}>
      <Stack gap="4">
        {children}
        <Refused error={write.error} />
      </Stack>
    </Modal>
  );
}
