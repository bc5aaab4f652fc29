import { chakra, Checkbox, Flex, Text } from "@chakra-ui/react";
import { TriangleAlert, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Solution } from "#core/geodesy/calibration/solve.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Match } from "#core/survey/calibration/pairing.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { AXES } from "#src/ui/coordinates.ts";

const TABLE = {
  "& :is(th, td)": { py: "1", ps: "1.5", textAlign: "end", whiteSpace: "nowrap", fontWeight: "normal" },
  "& tr > :first-child": { ps: "0", textAlign: "start" },
  "& thead th": { color: "fg.muted" },
  "& tr": { borderBottomWidth: "1px", borderColor: "border.muted" },
};

interface Props {
  matches: Match[];
  off: string[];
  solution: Solution | null;
  onSwitch: (name: string, used: boolean) => void;
  onShow: (match: Match) => void;
  onUnpair: (name: string) => void;
}

/** Each pair with its residual: the control less the converted shot. */
export function PairTable({ matches, off, solution, onSwitch, onShow, onUnpair }: Props) {
  const { t } = useTranslation();
  const metres = METRES_PER_UNIT[solution?.system.unit ?? "metre"];
  const signed = (length: number | null | undefined) =>
    typeof length === "number" ? lengthDigits(length / metres, true) : "—";
  return (
    <chakra.div overflowX="auto">
      <chakra.table
        aria-label={t("calibrate.pairs")}
        w="full"
        textStyle="caption"
        fontVariantNumeric="tabular-nums"
        css={TABLE}
      >
        <thead>
          <tr>
            <th>{t("calibrate.point")}</th>
            {AXES.map((axis) => (
              <th key={axis}>{t(`calibrate.residual.${axis}`)}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {matches.map((match, at) => {
            const { name } = match.point;
            const used = !off.includes(name);
            const isSuspect = solution?.suspects.some((suspect) => suspect.name === name);
            return (
              <chakra.tr key={name} color={isSuspect ? "fg.error" : used ? undefined : "fg.muted"}>
                <th scope="row">
                  <Flex gap="1.5" align="center">
                    <Checkbox.Root
                      size="sm"
                      p={{ base: "3.5", sm: "0" }}
                      ms={{ base: "-3.5", sm: "0" }}
                      checked={used}
                      onCheckedChange={() => onSwitch(name, !used)}
                    >
                      <Checkbox.HiddenInput aria-label={t("calibrate.use", { name })} />
                      <Checkbox.Control />
                    </Checkbox.Root>
                    <chakra.button
                      type="button"
                      maxW="20"
                      textAlign="start"
                      cursor="pointer"
                      title={name === match.shot ? name : `${name} ← ${match.shot}`}
                      onClick={() => onShow(match)}
                    >
                      <Text truncate color={isSuspect || !used ? undefined : "accent.fg"}>
                        {name}
                      </Text>
                      {match.shot !== name && <Text truncate color="fg.muted">{`← ${match.shot || "—"}`}</Text>}
                    </chakra.button>
                    {isSuspect && <TriangleAlert size={14} role="img" aria-label={t("calibrate.suspect")} />}
                  </Flex>
                </th>
                {AXES.map((axis) => (
                  <td key={axis} dir="ltr">
                    {signed(solution?.calibration.pairs[at]?.residual[axis])}
                  </td>
                ))}
                <chakra.td w="7">
                  <ToolButton
                    size="2xs"
                    icon={X}
                    label={t("calibrate.unpair", { name })}
                    onClick={() => onUnpair(name)}
                  />
                </chakra.td>
              </chakra.tr>
            );
          })}
        </tbody>
      </chakra.table>
    </chakra.div>
  );
}
