import { Portal, Toast, Toaster } from "@chakra-ui/react";
import { toaster } from "./toast.ts";

export function Toasts() {
  return (
    <Portal>
      <Toaster toaster={toaster}>
        {({ title, action }) => (
          <Toast.Root
            width="max-content"
            maxW="min(560px, 92vw)"
            py="2.5"
            pe="4"
            alignItems="center"
            bg="bg.inverted!"
            color="fg.inverted!"
          >
            <Toast.Indicator />
            <Toast.Title overflowWrap="anywhere" fontWeight="normal">
              {title}
            </Toast.Title>
            {action && (
              <Toast.ActionTrigger cursor="pointer" flexShrink="0">
                {action.label}
              </Toast.ActionTrigger>
            )}
          </Toast.Root>
        )}
      </Toaster>
    </Portal>
  );
}
