import { Button, type ButtonProps } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { QuietButton } from "./QuietButton.tsx";

interface Props extends ButtonProps {
  onClose: () => void;
  /** Where "Cancel" would be mistaken for the action. */
  closeLabel?: string;
}

/** A dialog's way out, and the button that submits its form, which takes the other props. */
export function FormFooter({ onClose, closeLabel, ...submit }: Props) {
  const { t } = useTranslation();
  return (
    <>
      <QuietButton onClick={onClose}>{closeLabel ?? t("common.cancel")}</QuietButton>
      <Button type="submit" {...submit} />
    </>
  );
}
