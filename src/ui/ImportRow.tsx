import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { Download, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ImportInfo } from "#core/contract/schemas/imports.ts";
import { download } from "#src/api/download.ts";
import { openDialog } from "#src/state/panels.ts";
import { useImports } from "#src/state/project.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { Notes } from "#src/ui/notes.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

/** A file on its way to being a layer. Its questions wait here, since the upload centre closes by itself. */
export function ImportRow({ pending }: { pending: ImportInfo }) {
  const { t } = useTranslation();
  const cancel = useWrite("cancelJob", ["import"]);
  const dismiss = useWrite("dismissImport", ["import"]);
  const { id, status, job, reasons } = pending;
  const { path, versionId } = pending.files[0]!;
  const lacking = useLacking("editor");
  const open = () => openDialog({ kind: "import", subject: pending });

  return (
    <Stack
      as="li"
      aria-label={path}
      mx="3"
      mb="2"
      mt="1"
      ps="3"
      pe="1"
      pt="1"
      pb="3"
      gap="1.5"
      borderWidth="1px"
      rounded="md"
    >
      <Flex align="center" gap="1">
        <Text flex="1" fontWeight="medium" truncate title={path}>
          {path}
        </Text>
        {status === "reading" && job ? (
          <ToolButton
            icon={X}
            label={t("import.stop")}
            disabledReason={lacking}
            onClick={() => cancel.mutate({ params: { id: job.id } })}
          />
        ) : (
          <ToolButton
            icon={X}
            label={t("import.dismiss")}
            disabledReason={lacking}
            onClick={() => dismiss.mutate({ params: { id } })}
          />
        )}
      </Flex>
      <Stack gap="2" pe="2">
        {status === "reading" ? (
          <>
            <ProgressBar label={t("import.reading")} fraction={job?.progress || null} />
            <Box textStyle="caption" color="fg.muted">
              {job?.status === "queued" ? t("import.queued") : t("import.reading")}
            </Box>
          </>
        ) : (
          <>
            {status === "cancelled" ? (
              <Text color="fg.muted">{t("import.cancelled")}</Text>
            ) : (
              <Notes notes={reasons.slice(0, 2)} />
            )}
            <Flex gap="2" wrap="wrap">
              {status === "asking" ? (
                <Button disabled={lacking !== null} title={lacking ?? undefined} onClick={open}>
                  {t("import.review")}
                </Button>
              ) : (
                <QuietButton disabled={lacking !== null} title={lacking ?? undefined} onClick={open}>
                  {t("import.settings")}
                </QuietButton>
              )}
              {status === "refused" && (
                <QuietButton onClick={() => attempt(download("file-version", versionId))}>
                  <Download /> {t("files.download")}
                </QuietButton>
              )}
            </Flex>
          </>
        )}
      </Stack>
    </Stack>
  );
}

/** For a drawer on which files are dropped, so that a refusal is seen there. */
export function PendingImports() {
  const imports = useImports().data ?? [];
  return (
    imports.length > 0 && (
      <Box as="ul" pt="2">
        {imports.map((pending) => (
          <ImportRow key={pending.id} pending={pending} />
        ))}
      </Box>
    )
  );
}
