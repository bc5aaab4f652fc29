import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { Ban, FlaskConical, KeyRound, LocateFixed, Pencil, Plus, Scan, Trash2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Device } from "#core/contract/schemas/crews.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { go } from "#src/state/address.ts";
import { useAuth } from "#src/state/auth.ts";
import { useCrewDrawer } from "#src/state/crews.ts";
import { useLacking } from "#src/state/space.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { CheckField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { DeviceDialog, type Grave, GraveDialog, type Issued, TokenDialog } from "./device-dialogs.tsx";
import { DeviceList } from "./DeviceList.tsx";
import { useFollowingFailure } from "./live.ts";
import { PositionFacts } from "./PositionFacts.tsx";
import { simulator } from "./reporting.ts";
import { type Member, useCrew, useCrewChoices, useDevices } from "./use-crew.ts";

const SimulateDialog = lazy(() => import("./SimulateDialog.tsx"));

type Dialog =
  | { what: "add" | "simulate" }
  | { what: "edit" | Grave; device: Device }
  | { what: "token"; issued: Issued };

function Simulation() {
  const { t } = useTranslation();
  const { context, value } = useSelector(simulator, (snapshot) => snapshot);
  const { failure, played, assignment } = context;
  if (value === "off" && !failure) return null;
  return (
    <Stack gap="2" px="4" py="3" borderBottomWidth="1px" borderColor="border.muted">
      {value !== "off" && (
        <>
          <Flex align="center" gap="2">
            <Text flex="1" truncate>
              {t("crews.simulator.running", { name: assignment!.simulation!.name })}
            </Text>
            <QuietButton onClick={() => simulator.send({ type: "stop" })}>{t("crews.stop")}</QuietButton>
          </Flex>
          <ProgressBar label={t("crews.simulator.title")} fraction={played / assignment!.simulation!.script.length} />
        </>
      )}
      {failure && <Message tone="warning">{failure.message}</Message>}
    </Stack>
  );
}

function Details({
  member: { device, last, place, trouble },
  open,
}: {
  member: Member;
  open: (dialog: Dialog) => void;
}) {
  const { t } = useTranslation();
  const [lacking, lackingEditor, isOwn] = [
    useLacking("admin"),
    useLacking("editor"),
    useAuth().user?.id === device.createdBy,
  ];
  const follows = useCrewChoices((choices) => choices.follows);
  const action = (what: "edit" | Grave, icon: typeof Ban, reason?: string | null) => ({
    label: t(`crews.${what}`),
    icon,
    disabledReason: (isOwn || !lacking ? null : t("crews.notYours")) ?? reason,
    run: () => open({ what, device }),
  });
  const actions = [
    action("edit", Pencil),
    ...(device.personal ? [] : [action("renew", KeyRound, lackingEditor)]),
    ...(device.active ? [action("revoke", Ban)] : []),
    action("delete", Trash2),
  ];
  return (
    <Stack gap="2">
      {trouble && <Message tone="warning">{t(`crews.trouble.${trouble}`)}</Message>}
      {!device.active && (
        <Message tone="info">
          {t(device.personal ? "crews.notSharing" : device.simulated ? "crews.simulator.ended" : "crews.revoked")}
        </Message>
      )}
      {last && <PositionFacts last={last} place={place} />}
      <Flex align="center" justify="space-between" gap="2">
        <CheckField
          label={t("crews.follow")}
          checked={follows}
          onChange={(isOn) => useCrewChoices.setState({ follows: isOn })}
        />
        <ActionMenu label={t("common.actionsFor", { name: device.name })} actions={actions} />
      </Flex>
    </Stack>
  );
}

function Members({ open }: { open: (dialog: Dialog) => void }) {
  const { t } = useTranslation();
  return (
    <DeviceList
      {...useCrew()}
      unseen={t("crews.unheard")}
      details={(member) => <Details member={member} open={open} />}
    />
  );
}

export function DevicesTab() {
  const { t } = useTranslation();
  const [devices, lacking, failure] = [useDevices(), useLacking("editor"), useFollowingFailure()];
  const [dialog, open] = useState<Dialog | null>(null);
  const isSimulating = useSelector(simulator, (snapshot) => !snapshot.matches("off"));
  const isSeen = useCrewDrawer(({ bounds }) => bounds !== null);
  const closing = {
    onClose: () => open(null),
    onIssued(issued: Issued) {
      open({ what: "token", issued });
      go({ device: issued.id });
    },
  };
  function showAll() {
    go({ device: null });
    workspaceCamera.fit(useCrewDrawer.getState().bounds!, 17);
  }
  return (
    <>
      <Flex gap="2" px="4" py="2" wrap="wrap" borderBottomWidth="1px" borderColor="border.muted">
        <Button disabled={Boolean(lacking)} title={lacking ?? undefined} onClick={() => open({ what: "add" })}>
          <Plus /> {t("crews.add")}
        </Button>
        <Flex ms="auto">
          <ToolButton
            icon={FlaskConical}
            label={t("crews.simulator.title")}
            disabledReason={lacking ?? (isSimulating ? t("crews.simulator.busy") : null)}
            onClick={() => open({ what: "simulate" })}
          />
          <ToolButton
            icon={Scan}
            label={t("crews.showAll")}
            disabledReason={isSeen ? null : t("crews.unheard")}
            onClick={showAll}
          />
        </Flex>
      </Flex>
      <Simulation />
      {failure && (
        <Stack px="4" pt="2">
          <Message tone="warning" boxed>
            {t("crews.notLive")}
          </Message>
        </Stack>
      )}
      <Loaded query={devices}>
        {({ length }) =>
          length > 0 ? (
            <Members open={open} />
          ) : (
            <Empty icon={LocateFixed} title={t("crews.none")} text={t("crews.noneHelp")}>
              {!lacking && (
                <QuietButton onClick={() => open({ what: "simulate" })}>{t("crews.simulator.try")}</QuietButton>
              )}
            </Empty>
          )
        }
      </Loaded>
      {dialog?.what === "add" && <DeviceDialog {...closing} />}
      {dialog?.what === "token" && <TokenDialog issued={dialog.issued} onClose={closing.onClose} />}
      {dialog &&
        "device" in dialog &&
        (dialog.what === "edit" ? (
          <DeviceDialog device={dialog.device} {...closing} />
        ) : (
          <GraveDialog what={dialog.what} device={dialog.device} {...closing} />
        ))}
      <Suspense>{dialog?.what === "simulate" && <SimulateDialog onClose={closing.onClose} />}</Suspense>
    </>
  );
}
