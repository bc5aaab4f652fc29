import { Button } from "@chakra-ui/react";
import { Globe, Triangle } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { type Reviewed, WithVerdict } from "#src/features/rtk/WithVerdict.tsx";
import { isOnEarth } from "#src/state/map-focus.ts";
import { useReviewTab } from "#src/state/review.ts";
import { Empty } from "#src/ui/states.tsx";
import { CalibrationForm } from "./CalibrationForm.tsx";
import { FromJob } from "./FromJob.tsx";

function OfLayer({ project, ...reviewed }: Reviewed & { project: Project }) {
  const { t } = useTranslation();
  const { version } = reviewed.layer;
  if (reviewed.settings.control.points.length === 0)
    return (
      <Empty icon={Triangle} title={t("rtk.control.empty")} text={t("calibrate.needsControl")}>
        <Button onClick={() => useReviewTab.setState({ tab: "control" })}>{t("calibrate.toControl")}</Button>
      </Empty>
    );
  if (!isOnEarth(version) || !version.footprint)
    return <Empty icon={Globe} title={t("calibrate.notGnss")} text={t("calibrate.notGnssHelp")} />;
  return <CalibrationForm {...reviewed} project={project} site={version.footprint} />;
}

export default function CalibrationTab({ project }: { project: Project }) {
  return (
    <>
      <WithVerdict>{(reviewed) => <OfLayer {...reviewed} project={project} />}</WithVerdict>
      <FromJob />
    </>
  );
}
