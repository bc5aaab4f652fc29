import { Menu } from "@chakra-ui/react";
import { Tags } from "lucide-react";
import { useTranslation } from "react-i18next";
import { LABEL_FIELDS, type Layer } from "#core/contract/schemas/layers.ts";
import { useRestyle } from "#src/state/project.ts";
import { PopupMenu } from "./ActionMenu.tsx";
import { QuietButton } from "./QuietButton.tsx";

export function LabelsMenu({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const { labels } = layer.style;
  const trigger = (
    <QuietButton variant="ghost" borderWidth="0" color="fg.muted">
      <Tags /> <span data-wordy>{t("layers.labels")}</span>
    </QuietButton>
  );
  return (
    <PopupMenu trigger={trigger} closeOnSelect={false}>
      <Menu.ItemGroup>
        <Menu.ItemGroupLabel textStyle="caption" color="fg.muted" truncate>
          {layer.name}
        </Menu.ItemGroupLabel>
        {LABEL_FIELDS.map((field) => (
          <Menu.CheckboxItem
            key={field}
            value={field}
            checked={labels.includes(field)}
            onCheckedChange={(on) =>
              restyle(layer, { labels: LABEL_FIELDS.filter((each) => (each === field ? on : labels.includes(each))) })
            }
          >
            {t(`import.role.${field}`)}
            <Menu.ItemIndicator />
          </Menu.CheckboxItem>
        ))}
      </Menu.ItemGroup>
    </PopupMenu>
  );
}
