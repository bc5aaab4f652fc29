import { createSystem, defaultConfig, defineConfig } from "@chakra-ui/react";
import { accentOn, type Ground } from "./brand-colours.ts";

const both = (light: string, dark: string) => ({ value: { _light: light, _dark: dark } });
const body = { value: { fontSize: "13px", lineHeight: "20px" } };
const caption = { value: { fontSize: "12px", lineHeight: "16px" } };
const FONT = `"Inter Variable", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", system-ui, sans-serif`;

/** Recipes name their own sizes, which the type of a partial recipe cannot know. */
const small = { defaultVariants: { size: "xs" } } as object;

const bg = {
  DEFAULT: both("#ffffff", "#14181d"),
  panel: both("#ffffff", "#171c22"),
  subtle: both("#f6f7f9", "#1b2128"),
  muted: both("#eef0f3", "#242b34"),
  emphasized: both("#e2e6eb", "#2e3742"),
};

const fg = {
  DEFAULT: both("#182230", "#e7ebf0"),
  muted: both("#566273", "#9fabba"),
  subtle: both("#667285", "#8e9bab"),
  error: both("#c01f1f", "#ff8f87"),
  warning: both("#9a4a06", "#f7b862"),
  success: both("#12723b", "#6cd596"),
};

const config = defineConfig({
  globalCss: {
    // On a phone the rail lies along the bottom, under where a toast would be.
    html: { colorPalette: "accent", colorScheme: "light", "--toast-offset": { base: "84px", md: "44px" } },
    "html.dark": { colorScheme: "dark" },
    body: { textStyle: "sm", bg: "bg.subtle", fontFeatureSettings: "normal" },
    "*": { scrollbarWidth: "thin" },
    "*, *::before, *::after": {
      _motionReduce: { animationDuration: "0s!", animationIterationCount: "1!", transitionDuration: "0s!" },
    },
    "button, input, select, [role=menuitem], [role=menuitemradio], [role=option]": {
      "@media (max-width: 640px)": { minHeight: "44px!", minWidth: "44px!" },
    },
    "nav a": { "@media (max-width: 640px)": { minHeight: "44px!" } },
  },
  theme: {
    tokens: { fonts: { body: { value: FONT }, heading: { value: FONT } } },
    textStyles: { "2xs": caption, caption, xs: body, sm: body },
    semanticTokens: {
      colors: {
        // Chakra's own are nearly black in the dark, where a warning could not be told from an error.
        bg: {
          ...bg,
          error: both("#fef2f2", "#381b1d"),
          warning: both("#fff7ed", "#332812"),
          success: both("#f0fdf4", "#142c20"),
        },
        fg,
        border: {
          DEFAULT: both("#dfe3e8", "#2c343e"),
          muted: both("#edf0f3", "#222932"),
          emphasized: both("#c3cad4", "#434e5b"),
        },
        accent: {
          solid: both("#1464d2", "#2670dc"),
          contrast: both("#ffffff", "#ffffff"),
          fg: both("#1159bd", "#86b9ff"),
          subtle: both("#e9f1fd", "#16283f"),
          muted: both("#d3e4fb", "#1c3656"),
          emphasized: both("#b4d1f8", "#264a76"),
          border: both("#b4d1f8", "#264a76"),
          focusRing: both("#1464d2", "#5aa2ff"),
        },
      },
    },
    recipes: {
      kbd: { base: { fontFamily: "body", wordSpacing: "normal" } },
      button: small,
      input: small,
      textarea: small,
    },
    slotRecipes: { nativeSelect: { slots: [], ...small } },
  },
});

export const groundOf = (mode: "_light" | "_dark"): Ground => ({
  panel: bg.panel.value[mode],
  backgrounds: Object.values(bg).map(({ value }) => value[mode]),
  text: fg.muted.value[mode],
});

function accentOf(colour: string) {
  const [light, dark] = [accentOn(groundOf("_light"), colour), accentOn(groundOf("_dark"), colour)];
  const shades = Object.keys(light) as (keyof typeof light)[];
  return Object.fromEntries(shades.map((shade) => [shade, both(light[shade], dark[shade])]));
}

/** With a brand's colour as its accent, or with null the product's own. */
export function themeOf(colour: string | null) {
  const branded = colour ? [{ theme: { semanticTokens: { colors: { accent: accentOf(colour) } } } }] : [];
  return createSystem(defaultConfig, config, ...branded);
}
