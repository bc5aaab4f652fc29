import { Menu } from "@chakra-ui/react";
import { Tags } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useRestyle } from "#src/state/project.ts";
import { PopupMenu } from "./ActionMenu.tsx";
import { QuietButton } from "./QuietButton.tsx";
import { useStyleColumns } from "./style-columns.ts";

export function LabelsMenu({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const { labels } = layer.style;
  const columns = useStyleColumns(useFeatureTable(layer.version).data);
  const keys = columns.map(([key]) => key);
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
        {columns.map(([key, title]) => (
          <Menu.CheckboxItem
            key={key}
            value={key}
            checked={labels.includes(key)}
            onCheckedChange={(on) =>
              restyle(layer, { labels: keys.filter((each) => (each === key ? on : labels.includes(each))) })
            }
          >
            {title}
            <Menu.ItemIndicator />
          </Menu.CheckboxItem>
        ))}
      </Menu.ItemGroup>
    </PopupMenu>
  );
}
