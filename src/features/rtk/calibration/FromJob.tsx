import { Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { useRootId } from "#src/state/folder.ts";
import { useReadOnly } from "#src/state/project.ts";
import { storeSystem, useSavedNames } from "#src/state/saved-systems.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";

/** Saves the coordinate system of a Trimble job, with its calibration. */
export function FromJob() {
  const { t } = useTranslation();
  const [readOnly, folderId] = [useReadOnly(), useRootId(FOLDER_TYPES.coordinateSystem)];
  const { freeName } = useSavedNames(folderId);
  const take = useMutation({
    async mutationFn(file: File) {
      const { systemOfJobFile } = await import("#core/formats/jobxml/system.ts");
      const read = await systemOfJobFile(sourceOfFile(file));
      const system = { ...read.system, name: freeName(read.system.name) };
      await storeSystem(system, folderId!);
      return { ...read, system };
    },
  });
  return (
    <Section title={t("calibrate.fromJob")} borderBottomWidth="0">
      <FileButton
        alignSelf="start"
        accept=".jxl,.xml"
        loading={take.isPending}
        disabled={readOnly !== null || !folderId}
        title={readOnly ?? undefined}
        onFile={(file) => take.mutate(file)}
      >
        {t("calibrate.openJob")}
      </FileButton>
      <Failure error={take.error} />
      {take.data ? (
        <>
          <Message tone="success" boxed>
            {t("calibrate.saved", { name: take.data.system.name })}
          </Message>
          {!take.data.system.calibration && <Message tone="info">{t("calibrate.jobUncalibrated")}</Message>}
          <Notes notes={take.data.notes} />
        </>
      ) : (
        <Text textStyle="caption" color="fg.muted">
          {t("calibrate.jobHelp")}
        </Text>
      )}
    </Section>
  );
}
