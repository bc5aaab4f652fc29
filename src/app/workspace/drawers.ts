import {
  Files,
  FolderOpen,
  Images,
  Layers,
  LocateFixed,
  type LucideIcon,
  Mountain,
  ReceiptText,
  Route,
  SatelliteDish,
  Table2,
  TableProperties,
  Users,
} from "lucide-react";
import type { ComponentType } from "react";
import { lazyPage } from "#src/app/lazy-page.ts";
import { type DrawerPath, go } from "#src/state/address.ts";
import { usePanels } from "#src/state/panels.ts";

interface Drawer {
  /** Its title is the text `workspace.drawer.<name>`. */
  name: string;
  icon: LucideIcon;
  side: ComponentType;
  /** Docked under the map. */
  bottom?: ComponentType;
}

const LayersDrawer = lazyPage(() => import("#src/features/layers/LayersDrawer.tsx"));

export const DRAWERS: Record<DrawerPath, Drawer> = {
  "/folder": {
    name: "projects",
    icon: FolderOpen,
    side: lazyPage(() => import("#src/features/projects/ProjectsDrawer.tsx")),
  },
  "/map": { name: "layers", icon: Layers, side: LayersDrawer },
  "/datalist": {
    name: "points",
    icon: Table2,
    side: LayersDrawer,
    bottom: lazyPage(() => import("#src/features/points/PointsPanel.tsx")),
  },
  "/datalist-gis": {
    name: "attributes",
    icon: TableProperties,
    side: LayersDrawer,
    bottom: lazyPage(() => import("#src/features/points/AttributesPanel.tsx")),
  },
  "/rtk": { name: "rtk", icon: SatelliteDish, side: lazyPage(() => import("#src/features/rtk/RtkDrawer.tsx")) },
  "/road": {
    name: "roads",
    icon: Route,
    side: lazyPage(() => import("#src/features/roads/RoadsDrawer.tsx")),
    bottom: lazyPage(() => import("#src/features/roads/editor/EditorDock.tsx")),
  },
  "/rtkmodel": {
    name: "terrain",
    icon: Mountain,
    side: lazyPage(() => import("#src/features/terrain/TerrainDrawer.tsx")),
    bottom: lazyPage(() => import("#src/features/terrain/SectionDock.tsx")),
  },
  "/rtkimg": {
    name: "photos",
    icon: Images,
    side: lazyPage(() => import("#src/features/photos/PhotosDrawer.tsx")),
    bottom: lazyPage(() => import("#src/features/photos/viewer/PhotoDock.tsx")),
  },
  "/file": { name: "files", icon: Files, side: lazyPage(() => import("#src/features/files/FilesDrawer.tsx")) },
  "/group": { name: "group", icon: Users, side: lazyPage(() => import("#src/features/groups/GroupDrawer.tsx")) },
  "/crew": { name: "crew", icon: LocateFixed, side: lazyPage(() => import("#src/features/crews/CrewDrawer.tsx")) },
  "/orders": {
    name: "orders",
    icon: ReceiptText,
    side: lazyPage(() => import("#src/features/orders/OrdersDrawer.tsx")),
  },
};

export function showDrawer(drawer: DrawerPath): void {
  usePanels.setState({ drawerCollapsed: false });
  go({ drawer });
}
