import {
  Archive,
  FileDown,
  FolderOpen,
  Globe,
  Inbox,
  LayoutTemplate,
  Link2,
  type LucideIcon,
  RadioTower,
  Route,
  Satellite,
  Tags,
} from "lucide-react";
import type { FolderType } from "#core/contract/folder-types.ts";

export const TYPE_ICONS: Record<FolderType, LucideIcon> = {
  "01": Link2,
  "02": FolderOpen,
  "03": Inbox,
  "04": FileDown,
  "05": Globe,
  "06": Tags,
  "07": Route,
  "08": RadioTower,
  "09": Satellite,
  "16": Archive,
  "17": LayoutTemplate,
};
