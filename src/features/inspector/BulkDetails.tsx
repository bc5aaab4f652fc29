import type { Layer } from "#core/contract/schemas/layers.ts";
import { useContents } from "#src/state/contents.ts";
import { BulkLook } from "#src/ui/bulk/BulkLook.tsx";
import { VolumeResult } from "#src/ui/bulk/VolumeResult.tsx";

/** A volume's figures, or how a cloud, a surface or a raster is coloured. */
export function BulkDetails({ layer }: { layer: Layer }) {
  const [content] = useContents([layer]).contents;
  const pack = content?.pack;
  return (
    content && (
      <>
        {pack?.is("raster") && pack.manifest.volume && (
          <VolumeResult layer={layer} pack={pack} record={pack.manifest.volume} />
        )}
        <BulkLook content={content} />
      </>
    )
  );
}
