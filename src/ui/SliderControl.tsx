import { Slider } from "@chakra-ui/react";
import type { ReactNode } from "react";

/** The track and the thumbs of a `Slider.Root`. `children` are its marks. */
export function SliderControl({ children }: { children?: ReactNode }) {
  return (
    <Slider.Control>
      <Slider.Track>
        <Slider.Range />
      </Slider.Track>
      <Slider.Thumbs />
      {children}
    </Slider.Control>
  );
}
