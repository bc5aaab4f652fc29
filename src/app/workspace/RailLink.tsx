import { Circle, IconButton } from "@chakra-ui/react";
import { memo, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { useOpenWarningCount } from "#src/features/crews/use-warning-watch.ts";
import type { DrawerPath } from "#src/state/address.ts";
import { useCrewDrawer } from "#src/state/crews.ts";
import { useImports } from "#src/state/project.ts";
import { Hint } from "#src/ui/Hint.tsx";
import { DRAWERS } from "./drawers.ts";

function useDots(path: DrawerPath) {
  const { t } = useTranslation();
  const waiting = useImports().data?.some(({ status }) => status === "asking" || status === "refused");
  const [warnings, isSharing] = [useOpenWarningCount(), useCrewDrawer((drawer) => drawer.isSharing)];
  // Sharing has a corner of its own, so that a warning never hides it.
  const dots = [
    { on: "/map", lit: waiting, look: { bg: "orange.500", top: "1" }, text: t("workspace.importWaits") },
    {
      on: "/crew",
      lit: warnings > 0,
      look: { bg: "red.500", top: "1" },
      text: t("crews.records.waiting", { amount: warnings }),
    },
    { on: "/crew", lit: isSharing, look: { bg: "green.500", bottom: "1" }, text: t("crews.own.isSharing") },
  ];
  return dots.filter(({ on, lit }) => lit && on === path);
}

interface Props {
  path: DrawerPath;
  href: string;
  here: boolean;
  phone: boolean;
  onChoose: (event: MouseEvent, path: DrawerPath) => void;
}

export const RailLink = memo(function RailLink({ path, href, here, phone, onChoose }: Props) {
  const { t } = useTranslation();
  const { icon: Icon, name } = DRAWERS[path];
  const [title, own] = [t(`workspace.drawer.${name}`), useDots(path)];
  const news = own.map(({ text }) => text).join("; ");
  return (
    <Hint text={news ? `${title} — ${news}` : title} side={phone ? "top" : "right"}>
      <IconButton
        asChild
        {...(phone && { flex: "1", minW: "0", px: "0" })}
        size="sm"
        variant={here ? "subtle" : "ghost"}
        colorPalette={here ? "accent" : "gray"}
        color={here ? "accent.fg" : "fg.muted"}
      >
        <a
          href={href}
          aria-label={title}
          aria-description={news || undefined}
          aria-current={here ? "page" : undefined}
          onClick={(event) => onChoose(event, path)}
        >
          <Icon style={{ width: 18, height: 18 }} />
          {own.map(({ look }) => (
            <Circle key={look.bg} size="2" position="absolute" insetEnd="1" {...look} />
          ))}
        </a>
      </IconButton>
    </Hint>
  );
});
