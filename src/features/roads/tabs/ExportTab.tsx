import { Button, Flex, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Download, Layers } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { useProject } from "#src/state/project.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { downloadRoad, saveStakesAsLayer } from "./export-files.ts";
import { ExportOptions } from "./ExportOptions.tsx";
import { AuditNotice } from "./Findings.tsx";
import { useExportChoices } from "./use-export-choices.ts";

const scrollTo = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function ExportTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { design, readOnly } = open;
  const [say, project, choices] = [useSay(), useProject().data, useExportChoices(open)];
  const { choice, request, order, chosen } = choices;

  const exporting = useMutation({
    async mutationFn(asLayer: boolean) {
      if (asLayer) {
        const { name, notes } = await saveStakesAsLayer(open, project!.id, order!, chosen.heights!, say);
        return { text: t("roads.export.layerMade", { name }), notes };
      }
      const { fileName, notes } = await downloadRoad(t, open, request!);
      return { text: t("roads.export.saved", { name: fileName }), notes };
    },
  });

  return (
    <>
      <AuditNotice design={design} />
      <Stack gap="3" px="4" py="3" onChange={() => exporting.isPending || exporting.reset()}>
        <SelectField
          label={t("roads.export.what")}
          value={choice}
          options={choices.offered.map((each) => [each, t(`roads.export.choice.${each}`)])}
          help={t(`roads.export.help.${choice}`)}
          onChange={choices.setChoice}
        />
        <ExportOptions open={open} choices={choices} />
        <Flex gap="2" wrap="wrap">
          <Button disabled={!request} loading={exporting.isPending} onClick={() => exporting.mutate(false)}>
            <Download /> {t("roads.export.download")}
          </Button>
          {choice === "stakes" && project && !readOnly && (
            <QuietButton disabled={!request || exporting.isPending} onClick={() => exporting.mutate(true)}>
              <Layers /> {t("roads.export.asLayer")}
            </QuietButton>
          )}
        </Flex>
        <Failure error={exporting.error} />
        {exporting.data && (
          <Stack ref={scrollTo} role="status" gap="2">
            <Message tone="success">{exporting.data.text}</Message>
            <Notes notes={exporting.data.notes} />
          </Stack>
        )}
      </Stack>
    </>
  );
}
