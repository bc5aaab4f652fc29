import { Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { Failure } from "./Failure.tsx";
import { FormFooter } from "./FormFooter.tsx";
import { Modal } from "./Modal.tsx";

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
  const footer = (
    <FormFooter onClose={onClose} loading={write?.isPending} {...(grave && { colorPalette: "red" })}>
      {submitLabel}
    </FormFooter>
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
        <Failure error={write?.error} />
      </Stack>
    </Modal>
  );
}
