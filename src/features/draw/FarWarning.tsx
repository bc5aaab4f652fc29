import { Button, Flex, Text } from "@chakra-ui/react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/survey/drawing/space.ts";
import { farText } from "#src/ui/far-text.ts";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import type { Entry } from "./read-entry.ts";

interface Props {
  doubt: NonNullable<Entry["doubt"]>;
  space: Space;
  onSwap: () => void;
  /** Left out where the typed position cannot be used at all. */
  onKeep?: () => void;
}

/** Stands between a doubtful position and the layer. Enter does not answer it. */
export function FarWarning({ doubt: { distance, swapFits }, space, onSwap, onKeep }: Props) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current!.scrollIntoView({ block: "nearest" });
  }, []);
  const texts = [
    distance === null
      ? t(onKeep ? "draw.outsideArea" : "draw.outside")
      : t("draw.far.lies", farText(t, space, distance)),
    distance !== null && t(swapFits ? "draw.far.swapFits" : "draw.far.check"),
  ];
  return (
    <div ref={box} role="alert">
      <Message tone="warning" boxed>
        <Text mb="2">{texts.filter(Boolean).join(" ")}</Text>
        <Flex gap="2" wrap="wrap">
          {swapFits && <Button onClick={onSwap}>{t("draw.far.swap")}</Button>}
          {onKeep && <QuietButton onClick={onKeep}>{t("draw.far.keep")}</QuietButton>}
        </Flex>
      </Message>
    </div>
  );
}
