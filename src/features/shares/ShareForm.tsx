import { Button, Checkbox, Grid, Stack, Text } from "@chakra-ui/react";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { type Share, SHARE_PASSWORD_MIN_LENGTH } from "#core/contract/schemas/shares.ts";
import { useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";

export type Subject = Pick<Share, "kind" | "id" | "name">;

const DAY_MS = 86_400_000;
const LIFETIMES = ["1", "7", "30", "90", "365"];

const expiryAfter = (days: string) => (days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined);

/** `layers` are a project's, of which those on show start out chosen. */
export function ShareForm({
  subject,
  layers,
  onMade,
}: {
  subject: Subject;
  layers?: Layer[];
  onMade: (share: Share) => void;
}) {
  const { t } = useTranslation();
  const create = useWrite("createShare", ["share"], { quiet: true });
  const [rights, setRights] = useState<Share["rights"]>(layers ? "view" : "download");
  const [days, setDays] = useState("30");
  const [password, setPassword] = useState("");
  const [timing, setTiming] = useState<"frozen" | "live">("frozen");
  const [chosen, setChosen] = useState(() => layers?.filter(({ style }) => style.visible).map(({ id }) => id) ?? []);
  const [attempted, setAttempted] = useState(false);
  const ids = chosen.filter((id) => layers?.some((layer) => layer.id === id));
  const short = password !== "" && password.length < SHARE_PASSWORD_MIN_LENGTH;
  const noLayers = layers !== undefined && ids.length === 0;

  function submit() {
    setAttempted(true);
    if (short || noLayers || create.isPending) return;
    const terms = { rights, password: password || undefined, expiresAt: expiryAfter(days) };
    const body = {
      kind: subject.kind,
      subjectId: subject.id,
      ...terms,
      layers: layers && { ids, frozen: timing === "frozen" },
    };
    create.mutate({ body }, { onSuccess: onMade });
  }
  return (
    <Stack gap="3">
      {layers && (
        <Group title={t("shares.layers")}>
          <Checkbox.Group value={ids} onValueChange={setChosen} gap="1.5" maxH="40" overflowY="auto">
            {layers.toReversed().map(({ id, name }) => (
              <Checkbox.Root key={id} value={id} size="sm">
                <Checkbox.HiddenInput />
                <Checkbox.Control />
                <Checkbox.Label fontWeight="normal" truncate>
                  {name}
                </Checkbox.Label>
              </Checkbox.Root>
            ))}
          </Checkbox.Group>
          {noLayers && <Message tone={attempted ? "error" : "info"}>{t("shares.chooseLayer")}</Message>}
        </Group>
      )}
      <Grid templateColumns={{ base: "1fr", sm: "1fr 1fr" }} gap="3">
        {layers && (
          <SelectField
            label={t("shares.timing")}
            value={timing}
            options={[
              ["frozen", t("shares.frozen")],
              ["live", t("shares.live")],
            ]}
            onChange={setTiming}
          />
        )}
        <SelectField
          label={t("shares.rightsLabel")}
          value={rights}
          options={[
            ["view", t("shares.rights.view")],
            ["download", t("shares.rights.download")],
          ]}
          onChange={setRights}
        />
        <SelectField
          label={t("shares.expiry")}
          value={days}
          options={[
            ...LIFETIMES.map((each) => [each, t("shares.days", { count: Number(each) })] as const),
            ["", t("shares.noExpiry")],
          ]}
          onChange={setDays}
        />
        <TextField
          label={t("shares.optionalPassword")}
          autoComplete="off"
          maxLength={LIMITS.passwordMaxLength}
          value={password}
          error={attempted && short ? t("shares.shortPassword", { least: SHARE_PASSWORD_MIN_LENGTH }) : undefined}
          onChange={setPassword}
          onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && submit()}
        />
      </Grid>
      {rights === "view" && (
        <Text textStyle="caption" color="fg.muted">
          {t("shares.viewOnlyHelp")}
        </Text>
      )}
      {!layers && (
        <Text textStyle="caption" color="fg.muted">
          {t("shares.filesLive")}
        </Text>
      )}
      <Failure error={create.error} />
      <Button alignSelf="end" loading={create.isPending} onClick={submit}>
        <Link2 /> {t("shares.create")}
      </Button>
    </Stack>
  );
}
