import { Box, chakra, Circle, Flex } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useRestyle } from "#src/state/project.ts";
import { ColourInput } from "#src/ui/ColourInput.tsx";

const CHOSEN_RING = "0 0 0 2px {colors.bg.panel}, 0 0 0 3.5px {colors.fg}";

export function Colours({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  return (
    <Flex role="group" aria-label={t("inspector.colour")} gap={{ sm: "1.5" }} align="center" wrap="wrap">
      {LAYER_COLOURS.map((colour, i) => (
        <chakra.button
          key={colour}
          type="button"
          aria-label={`${t("inspector.colour")} ${i + 1}`}
          aria-pressed={colour === layer.style.colour}
          display="grid"
          placeContent="center"
          rounded="full"
          cursor="pointer"
          focusVisibleRing="outside"
          onClick={() => restyle(layer, { colour })}
        >
          <Circle
            as="span"
            size="5"
            style={{ background: colour }}
            shadow={colour === layer.style.colour ? CHOSEN_RING : undefined}
          />
        </chakra.button>
      ))}
      <Box ms="auto">
        <ColourInput
          label={t("projectMap.ownColour")}
          colour={layer.style.colour}
          onChange={(colour) => restyle(layer, { colour })}
        />
      </Box>
    </Flex>
  );
}
