import { createToaster } from "@chakra-ui/react";

const TOAST_MS = 3000;
/** Long enough to read the message and reach the button. */
const TOAST_WITH_ACTION_MS = 8000;
const LASTING_MS = 15_000;

export const toaster = createToaster({
  placement: "bottom",
  duration: TOAST_MS,
  max: 3,
  offsets: "var(--toast-offset)",
});

export interface Toast {
  type: "success" | "error" | "warning" | "info";
  title: string;
  /** For one that must not give way to another of the same text. */
  id?: string;
  /** For what takes a while to read, or must not be missed. */
  lasting?: boolean;
  action?: { label: string; onClick: () => void };
}

export function showToast({ type, title, id = title, lasting, action }: Toast): void {
  // The text is the id, so that ten failing requests make one toast.
  toaster.create({
    id,
    type,
    title,
    action,
    duration: lasting ? LASTING_MS : action ? TOAST_WITH_ACTION_MS : TOAST_MS,
  });
}
