import { Box, Button, Grid } from "@chakra-ui/react";
import { Image, ImageOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { planSet } from "#core/survey/table/plan.ts";
import { textAt } from "#core/survey/text-column.ts";
import { usePhoto } from "#src/state/photos.ts";
import { useUneditable } from "#src/state/project.ts";
import { FilePreview } from "#src/ui/FilePreview.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { applyOrTell, settingOf } from "./apply-plan.ts";
import { PhotoPicker } from "./PhotoPicker.tsx";
import type { TableColumn } from "./table-columns.ts";

interface Props {
  layer: Layer;
  table: FeatureTable;
  row: number;
  column: TableColumn;
  onClose: () => void;
}

/** A cell's picture, and for an editor the ways to change it. */
export function PhotoDialog({ layer, table, row, column, onClose }: Props) {
  const { t } = useTranslation();
  const editable = useUneditable() === null;
  const cell = column.source(row);
  const photo = usePhoto(layer, cell);
  const write = (value: string) => applyOrTell(layer, table, planSet(table, [row], [column], value, settingOf(layer)));
  const footer = editable && (
    <>
      {cell && <QuietButton onClick={() => write("")}>{t("table.photo.remove")}</QuietButton>}
      <Button onClick={onClose}>{t("common.done")}</Button>
    </>
  );
  const title = [textAt(table.names, row), column.title].filter(Boolean).join(" · ");
  return (
    <Modal title={title} width="1000px" onClose={onClose} footer={footer}>
      <Grid templateColumns={{ base: "minmax(0, 1fr)", md: `minmax(0, 1fr)${editable ? " 280px" : ""}` }} gap="5">
        <Box
          h={{ base: "36dvh", md: "min(500px, 60dvh)" }}
          alignContent="center"
          borderWidth="1px"
          rounded="md"
          overflow="hidden"
        >
          {cell ? (
            <Loaded query={photo}>
              {(found) =>
                found.state === "found" ? (
                  <FilePreview {...found} />
                ) : (
                  <Empty icon={ImageOff} title={photoNameOf(cell)} text={t(`table.photo.${found.state}`)} />
                )
              }
            </Loaded>
          ) : (
            <Empty icon={Image} title={t("table.photo.empty")} />
          )}
        </Box>
        {editable && <PhotoPicker projectId={layer.projectId} onPick={write} />}
      </Grid>
    </Modal>
  );
}
