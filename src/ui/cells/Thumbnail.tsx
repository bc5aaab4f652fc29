import { ImageOff, Image as Picture } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { usePhoto } from "#src/state/photos.ts";

/** A photo cell's picture with its present name, or why it cannot be shown. Plain elements: a table has many. */
export function Thumbnail({ layer, cell, size }: { layer: Layer; cell: string; size: number }) {
  const { t } = useTranslation();
  const photo = usePhoto(layer, cell).data;
  const lost = photo && photo.state !== "found" ? t(`table.photo.${photo.state}`) : undefined;
  const Icon = lost ? ImageOff : Picture;
  return (
    <span title={lost} style={{ display: "flex", alignItems: "center", gap: 6, minWidth: 0, opacity: lost && 0.7 }}>
      {photo?.state === "found" ? (
        <img
          src={photo.url}
          alt=""
          decoding="async"
          draggable={false}
          style={{ width: size, height: size, objectFit: "cover", borderRadius: 3, flexShrink: 0 }}
        />
      ) : (
        <Icon size={16} aria-label={lost} style={{ flexShrink: 0 }} />
      )}
      <span style={{ overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" }}>
        {photo?.state === "found" ? photo.name : photoNameOf(cell)}
      </span>
    </span>
  );
}
