import {
  DraftingCompass,
  Earth,
  File,
  FileArchive,
  FileImage,
  FileSpreadsheet,
  FileText,
  FileType,
  FileVideo,
  type LucideIcon,
  PencilRuler,
} from "lucide-react";

const ICONS: [icon: LucideIcon, extensions: string][] = [
  [FileArchive, "zip rar 7z gz tar"],
  [FileType, "pdf"],
  [FileText, "doc docx rtf"],
  [FileSpreadsheet, "xls xlsx csv"],
  [FileImage, "jpg jpeg png gif bmp webp tif tiff"],
  [FileVideo, "mp4 mov avi mkv webm"],
  [PencilRuler, "dxf"],
  [DraftingCompass, "dwg"],
  [Earth, "kml kmz"],
];

export function iconOf(fileName: string): LucideIcon {
  const extension = /\.([^.]+)$/.exec(fileName)?.[1]?.toLowerCase() ?? "";
  return ICONS.find(([, extensions]) => extensions.split(" ").includes(extension))?.[0] ?? File;
}
