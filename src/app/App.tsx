import { ChakraProvider, LocaleProvider } from "@chakra-ui/react";
import { QueryClientProvider } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { useLanguage } from "#src/state/language.ts";
import { useColourMode } from "#src/state/preferences.ts";
import { queryClient } from "#src/state/server-data.ts";
import { theme } from "#src/ui/theme.ts";
import { Toasts } from "#src/ui/Toasts.tsx";
import { Pages } from "./Pages.tsx";
import { Waiting } from "./Waiting.tsx";

export function App() {
  const { ready, language, direction } = useLanguage();
  const colourMode = useColourMode();
  useLayoutEffect(() => {
    document.documentElement.className = colourMode;
  }, [colourMode]);

  return (
    <ChakraProvider value={theme}>
      {/* Menus and tabs take their direction from the locale's script. */}
      <LocaleProvider locale={direction === "rtl" ? "ar" : language}>
        <QueryClientProvider client={queryClient}>
          {ready ? <Pages /> : <Waiting />}
          <Toasts />
        </QueryClientProvider>
      </LocaleProvider>
    </ChakraProvider>
  );
}
