import { CloseButton, Dialog, Portal } from "@chakra-ui/react";
import type { FormEvent, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { scrollByKeys } from "./scroller-focus.ts";

interface Props {
  title: string;
  width?: string;
  onClose: () => void;
  /** Makes the dialog a form, so that Enter submits it. */
  onSubmit?: () => void;
  footer?: ReactNode;
  children: ReactNode;
}

/** Chakra only turns the page's pointer events off, which the docks turn on again for themselves. */
export function Backdrop() {
  return <Dialog.Backdrop bg="blackAlpha.500" animation="none" pointerEvents="auto" />;
}

/** Open for as long as it is mounted. A click beside it does not close it, since that would lose what was typed. */
export function Modal({ title, width = "480px", onClose, onSubmit, footer, children }: Props) {
  const { t } = useTranslation();
  function submit(event: FormEvent) {
    event.preventDefault();
    // React bubbles through portals, and a dialog may lie within another's form.
    event.stopPropagation();
    onSubmit?.();
  }
  return (
    <Dialog.Root
      open
      onOpenChange={onClose}
      closeOnInteractOutside={false}
      scrollBehavior="inside"
      placement="top"
      motionPreset="none"
    >
      <Portal>
        <Backdrop />
        {/* From the top, so that controls hold still when the content below them grows. */}
        <Dialog.Positioner p="2" pt={{ md: "clamp(16px, 50dvh - 360px, 160px)" }} pb={{ md: "4" }}>
          <Dialog.Content maxW={width} maxH="full" m="0">
            <form noValidate onSubmit={submit} style={{ display: "contents" }}>
              <Dialog.Header ps="5" pe="14" py="3.5" borderBottomWidth="1px">
                <Dialog.Title fontSize="15px" lineHeight="20px" lineClamp={2} overflowWrap="anywhere">
                  {title}
                </Dialog.Title>
              </Dialog.Header>
              <Dialog.Body ref={scrollByKeys} px="5" py="4" focusVisibleRing="inside">
                {children}
              </Dialog.Body>
              {footer && (
                <Dialog.Footer px="5" py="3" gap="2" borderTopWidth="1px" flexWrap="wrap">
                  {footer}
                </Dialog.Footer>
              )}
              <Dialog.CloseTrigger asChild top={{ base: "0.5", sm: "2" }}>
                <CloseButton size="xs" colorPalette="gray" aria-label={t("common.close")} />
              </Dialog.CloseTrigger>
            </form>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
