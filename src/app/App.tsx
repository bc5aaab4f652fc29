import { ChakraProvider, LocaleProvider } from "@chakra-ui/react";
import { QueryClientProvider } from "@tanstack/react-query";
import { useLayoutEffect, useMemo } from "react";
import { PLAIN_BRAND } from "#core/contract/brands.ts";
import { RegionDialog } from "#src/features/account/RegionDialog.tsx";
import { useAuth } from "#src/state/auth.ts";
import { useBrand } from "#src/state/brand.ts";
import { useLanguage } from "#src/state/language.ts";
import { useColourMode } from "#src/state/preferences.ts";
import { useRegions } from "#src/state/region.ts";
import { queryClient } from "#src/state/server-data.ts";
import { themeOf } from "#src/ui/theme.ts";
import { Toasts } from "#src/ui/Toasts.tsx";
import { Pages } from "./Pages.tsx";
import { Waiting } from "./Waiting.tsx";

export function App() {
  const { ready, language, direction } = useLanguage();
  const colourMode = useColourMode();
  useLayoutEffect(() => {
    document.documentElement.className = colourMode;
  }, [colourMode]);

  const { environment, status } = useAuth();
  const { name, logo, colour } = useBrand();
  const theme = useMemo(() => themeOf(colour), [colour]);
  // The server has named both already, unless the brand comes from the build's id.
  useLayoutEffect(() => {
    if (!environment) return;
    document.querySelector("link[rel=icon]")?.setAttribute("href", logo);
    if (document.title === PLAIN_BRAND.name) document.title = name;
  }, [environment, name, logo]);

  const { step } = useRegions();
  const isDrawn = ready && (environment !== null || status === "failed") && step !== "left";

  return (
    <ChakraProvider value={theme}>
      {/* Menus and tabs take their direction from the locale's script. */}
      <LocaleProvider locale={direction === "rtl" ? "ar" : language}>
        <QueryClientProvider client={queryClient}>
          {isDrawn ? <Pages /> : <Waiting />}
          {isDrawn && <RegionDialog />}
          <Toasts />
        </QueryClientProvider>
      </LocaleProvider>
    </ChakraProvider>
  );
}
