import { Input, InputGroup, type InputProps } from "@chakra-ui/react";
import { Search } from "lucide-react";

type Props = Omit<InputProps, "onChange"> & { label: string; value: string; onChange: (value: string) => void };

export function SearchInput({ label, onChange, ...input }: Props) {
  return (
    <InputGroup startElement={<Search size={14} />} startElementProps={{ px: "2.5" }}>
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={255}
        autoComplete="off"
        ps="8!"
        bg="bg.panel"
        {...input}
        onChange={(event) => onChange(event.target.value)}
      />
    </InputGroup>
  );
}
