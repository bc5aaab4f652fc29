import { Image, type ImageProps } from "@chakra-ui/react";
import { useBrand } from "#src/state/brand.ts";

/** Give it a height. A wide logo may take three times that in width. */
export function BrandLogo({ height, ...image }: ImageProps & { height: number }) {
  const { name, logo } = useBrand();
  return (
    <Image
      src={logo}
      alt={name}
      title={name}
      h={`${height}px`}
      maxW={`${3 * height}px`}
      fit="contain"
      flexShrink="0"
      {...image}
    />
  );
}
