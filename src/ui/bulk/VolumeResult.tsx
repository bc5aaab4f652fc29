import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Download, FileText } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Language } from "#core/contract/languages.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import {
  type Say,
  shareLacking,
  totalOf,
  volumeColumns,
  volumeCsv,
  volumeFacts,
  volumeReport,
} from "#core/formats/reports/volume-report.ts";
import type { RasterManifest, VolumeRecord } from "#core/survey/bulk/manifest.ts";
import { pixelOfSpot } from "#core/survey/bulk/raster.ts";
import { saveBlob } from "#src/api/download.ts";
import { noteText, textWithParams } from "#src/i18n/notes.ts";
import type { OpenPack } from "#src/state/packs.ts";
import { useLayers } from "#src/state/project.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ReportModal } from "#src/ui/ReportModal.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { paintRaster } from "./paint-raster.ts";
import { deepestOf } from "./shading.ts";

interface Props {
  layer: Layer;
  pack: OpenPack<RasterManifest>;
  record: VolumeRecord;
}

const MARGIN = 20;

function useSay(language?: string): Say {
  const { t, i18n } = useTranslation();
  return (key, params) => textWithParams(language ? i18n.getFixedT(language) : t, `notes.terrain.${key}`, params);
}

async function mapOf({ layer, pack, record }: Props): Promise<string> {
  const { affine, levels } = pack.manifest;
  const [width, height] = [levels[0]!.width + 2 * MARGIN, levels[0]!.height + 2 * MARGIN];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  const pixelOf = (spot: { north: number; east: number }) =>
    pixelOfSpot(affine, spot).map((value) => value + MARGIN) as [number, number];
  await paintRaster({ context, box: [0, 0, width, height], pixelOf }, pack, {
    ...layer,
    style: { ...layer.style, opacity: 1 },
  });
  Object.assign(context, { lineWidth: 2, font: "600 22px sans-serif", textAlign: "center", fillStyle: "#182230" });
  for (const [nth, rings] of record.rings.entries()) {
    const paths = rings.map((ring) => ring.map(([east, north]) => pixelOf({ east, north })));
    for (const path of paths) context.stroke(new Path2D(`M${path.join(" ")}`));
    const [x, y] = [0, 1].map(
      (axis) => paths[0]!.slice(1).reduce((sum, pixel) => sum + pixel[axis]!, 0) / (paths[0]!.length - 1),
    );
    context.fillText(record.quantities[nth]!.name, x!, y!);
  }
  return canvas.toDataURL();
}

function Report({ onClose, ...props }: Props & { onClose: () => void }) {
  const { i18n } = useTranslation();
  const [language, setLanguage] = useState(i18n.language as Language);
  const [say, own] = [useSay(language), useSay()];
  const {
    layer: { name, version },
    pack,
    record,
  } = props;
  const map = useQuery({ queryKey: ["volumeMap", version.id], gcTime: 0, queryFn: () => mapOf(props) });
  const remarks = record.notes.map((note) => noteText(i18n.getFixedT(language), note));
  const depth = `${deepestOf(pack.manifest).toFixed(2)} ${i18n.getFixedT(language)(`units.symbol.${record.unit ?? "unknown"}`)}`;
  const report = map.data && {
    text: volumeReport(record, say, { name, language, remarks, map: { address: map.data, depth } }),
    fileName: `${name}.html`,
  };
  return (
    <ReportModal
      title={own("report.title")}
      report={report || undefined}
      language={language}
      onLanguage={setLanguage}
      onClose={onClose}
    >
      <Loaded query={map}>{() => null}</Loaded>
    </ReportModal>
  );
}

export function VolumeResult(props: Props) {
  const { t } = useTranslation();
  const { layer, record } = props;
  const [say, [isReporting, setReporting]] = [useSay(), useState(false)];
  const [columns, total] = [volumeColumns(record, say), totalOf(record.quantities)];
  const [[netHeading, netOf]] = columns.slice(2) as [(typeof columns)[number]];
  const changed = useLayers().data?.filter(
    ({ kind, name, version }) =>
      kind === "surface" &&
      [record.surface, record.base].some(
        (used) => typeof used === "object" && used.name === name && used.version !== version.number,
      ),
  );
  const save = () => saveBlob(new Blob([volumeCsv(record, say)], { type: "text/csv" }), `${layer.name}.csv`);
  return (
    <Stack gap="2" role="group" aria-label={say("report.quantities")}>
      <Facts
        rows={columns.map(([heading, digits], at) => [
          heading,
          at < 3 ? <b key={at}>{digits(total)}</b> : digits(total),
        ])}
      />
      {shareLacking(total) >= 0.0005 && (
        <Message tone="warning" boxed>
          {t("terrain.volume.lacking", { percent: (100 * shareLacking(total)).toFixed(1) })}
        </Message>
      )}
      {changed?.map(({ id, name }) => (
        <Message key={id} tone="warning" boxed>
          {t("terrain.volume.outdated", { name })}
        </Message>
      ))}
      <Notes notes={record.notes} />
      {record.quantities.length > 1 && (
        <Box>
          <Text textStyle="caption" color="fg.muted" textAlign="end">
            {netHeading}
          </Text>
          <Facts rows={record.quantities.slice(0, 50).map((quantity) => [quantity.name, netOf(quantity)])} />
        </Box>
      )}
      <Box textStyle="caption">
        <Facts rows={volumeFacts(record, say)} />
      </Box>
      <Flex gap="2" wrap="wrap">
        <QuietButton onClick={() => setReporting(true)}>
          <FileText /> {t("roads.asBuilt.report")}
        </QuietButton>
        <QuietButton onClick={save}>
          <Download /> CSV
        </QuietButton>
      </Flex>
      {isReporting && <Report {...props} onClose={() => setReporting(false)} />}
    </Stack>
  );
}
