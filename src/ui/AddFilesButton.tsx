import { Button } from "@chakra-ui/react";
import { Upload } from "lucide-react";
import { useTranslation } from "react-i18next";
import { chooseFiles } from "#src/state/add-files.ts";
import { usePlace } from "#src/state/address.ts";

export function AddFilesButton() {
  const { t } = useTranslation();
  return (
    usePlace("project") && (
      <Button onClick={chooseFiles}>
        <Upload /> {t("files.add")}
      </Button>
    )
  );
}
