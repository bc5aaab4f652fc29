import type { ButtonProps } from "@chakra-ui/react";
import { FileUp } from "lucide-react";
import { useRef } from "react";
import { QuietButton } from "./QuietButton.tsx";

interface Props extends ButtonProps {
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({ accept, onFile, children, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <QuietButton {...button} onClick={() => input.current?.click()}>
        <FileUp /> {children}
      </QuietButton>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          // So that the same file can be chosen again.
          target.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
