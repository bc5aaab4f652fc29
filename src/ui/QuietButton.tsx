import { Button, type ButtonProps } from "@chakra-ui/react";

/** Any action but a view's main one. */
export function QuietButton(props: ButtonProps) {
  return <Button variant="outline" colorPalette="gray" bg="bg.panel" borderColor="border" {...props} />;
}
