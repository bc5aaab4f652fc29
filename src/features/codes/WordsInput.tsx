import { Input, type InputProps } from "@chakra-ui/react";
import { useState } from "react";
import { splitWords } from "#core/formats/code-sets/read-table.ts";

type Props = Omit<InputProps, "onChange"> & { words: string[]; onChange: (words: string[]) => void };

/** A list typed with commas. It keeps what was typed while that still means the list, so that a comma can be typed. */
export function WordsInput({ words, onChange, ...input }: Props) {
  const [typed, setTyped] = useState("");
  const value = splitWords(typed).join() === words.join() ? typed : words.join(", ");
  return (
    <Input
      maxLength={255}
      {...input}
      value={value}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(splitWords(target.value));
      }}
    />
  );
}
