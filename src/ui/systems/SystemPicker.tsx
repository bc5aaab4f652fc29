import { Tabs } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { CatalogueSearch } from "./CatalogueSearch.tsx";
import { CustomGridForm } from "./CustomGridForm.tsx";
import { DefinitionForm } from "./DefinitionForm.tsx";
import { GridsForm } from "./GridsForm.tsx";
import { LocalGridForm } from "./LocalGridForm.tsx";
import { SavedSystems } from "./SavedSystems.tsx";

export interface SystemContext {
  /** WGS 84 longitude and latitude to suggest systems for. */
  near?: [number, number] | null;
  /** Where the data lies, in WGS 84. A geoid or a shift grid is cut to it. */
  site?: Area | null;
  /** Offered first: those of the project and its layers. */
  inUse?: CoordinateSystem[];
}

interface Props extends SystemContext {
  current: CoordinateSystem | null;
  noneLabel: string;
  onPick: (system: CoordinateSystem | null) => void;
  onClose: () => void;
}

export function SystemPicker({ current, noneLabel, near, site, inUse, onPick, onClose }: Props) {
  const { t } = useTranslation();
  const tabs = {
    catalogue: <CatalogueSearch near={near ?? null} inUse={inUse ?? []} onPick={onPick} />,
    saved: <SavedSystems current={current} onPick={onPick} />,
    definition: <DefinitionForm current={current} onPick={onPick} />,
    custom: <CustomGridForm onPick={onPick} />,
    local: <LocalGridForm onPick={onPick} />,
    ...(current &&
      current.kind !== "local" && {
        grids: <GridsForm current={current} site={site ?? (near ? [...near, ...near] : null)} onPick={onPick} />,
      }),
  };
  const none = (
    <QuietButton me="auto" onClick={() => onPick(null)}>
      {noneLabel}
    </QuietButton>
  );
  return (
    <Modal title={t("systems.title")} width="760px" onClose={onClose} footer={current && none}>
      <Tabs.Root defaultValue="catalogue" size="sm" lazyMount mt="-2">
        <Tabs.List overflowX="auto" overflowY="hidden">
          {Object.keys(tabs).map((tab) => (
            <Tabs.Trigger key={tab} value={tab} flexShrink="0">
              {t(`systems.tab.${tab}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Object.entries(tabs).map(([tab, content]) => (
          <Tabs.Content key={tab} value={tab} minH="min(440px, 60dvh)" tabIndex={-1}>
            {content}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Modal>
  );
}
