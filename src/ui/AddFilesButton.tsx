import { Button } from "@chakra-ui/react";
import { Upload } from "lucide-react";
import { useTranslation } from "react-i18next";
import { chooseFiles } from "#src/state/add-files.ts";
import { useLacking } from "#src/state/space.ts";

export function AddFilesButton() {
  const { t } = useTranslation();
  const lacking = useLacking("editor");
  return (
    <Button disabled={lacking !== null} title={lacking ?? undefined} onClick={chooseFiles}>
      <Upload /> {t("files.add")}
    </Button>
  );
}
