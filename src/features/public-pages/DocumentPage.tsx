import { Box, Button, Heading, Stack } from "@chakra-ui/react";
import { Printer } from "lucide-react";
import { useMemo } from "react";
import { I18nextProvider, useTranslation } from "react-i18next";
import { LANGUAGES } from "#core/contract/languages.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { useBrand } from "#src/state/brand.ts";
import { useReply } from "#src/state/server-data.ts";
import { Select } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Markdown } from "./Markdown.tsx";
import { PageRegion } from "./PageRegion.tsx";
import { renderMarkdown } from "./render-markdown.ts";
import { usePageAddress } from "./use-page-address.ts";
import { WidePage } from "./WidePage.tsx";

const LANGUAGE_OPTIONS = LANGUAGES.map(({ key, name }) => [key, name] as const);

function Document() {
  const { t } = useTranslation();
  const { name, subject, asked, language, showIn } = usePageAddress();
  const brand = useBrand().code;
  const page = useReply("getPublicPage", { params: { name }, query: { brand, language } });
  const markdown = page.data?.markdown ?? "";
  const nodes = useMemo(() => renderMarkdown(markdown), [markdown]);
  const ownTitle = nodes.querySelector("h1")?.textContent;
  const title = ownTitle || t(`publicPages.titles.${subject}`);

  const tools = (
    <>
      <Select aria-label={t("account.language")} value={language} options={LANGUAGE_OPTIONS} onChange={showIn} />
      <ToolButton icon={Printer} label={t("publicPages.print")} hideBelow="md" onClick={() => window.print()} />
    </>
  );
  return (
    <WidePage title={title} tools={tools}>
      <Loaded query={page}>
        {({ template, language: written }) => (
          <>
            {(template || written !== asked) && (
              <Stack role="note" gap="2" mb="2">
                {template && (
                  <Message tone="warning" boxed>
                    {t("publicPages.template")}
                  </Message>
                )}
                {written !== asked && (
                  <Message tone="info" boxed>
                    {t(`publicPages.onlyIn.${written}`)}
                  </Message>
                )}
              </Stack>
            )}
            {!ownTitle && (
              <Heading as="h1" fontSize={{ base: "24px", md: "28px" }} lineHeight="1.3">
                {title}
              </Heading>
            )}
            <Markdown nodes={nodes} language={written} />
            {name === "notice-updatesim" && (
              <Button asChild size="lg" alignSelf={{ sm: "start" }} _print={{ display: "none" }}>
                <a href={`/submitsensorinfo?language=${language}`}>{t("publicPages.toForm")}</a>
              </Button>
            )}
          </>
        )}
      </Loaded>
      {page.isLoadingError && (
        <Box w="56" mx="auto">
          <PageRegion />
        </Box>
      )}
    </WidePage>
  );
}

/** Terms and notices. All of the page speaks the address's language, while the app keeps its own. */
export default function DocumentPage() {
  const { language } = usePageAddress();
  const texts = useMemo(() => i18n.cloneInstance({ lng: language }), [language]);
  return (
    <I18nextProvider i18n={texts}>
      <Box lang={language} dir="ltr">
        <Document />
      </Box>
    </I18nextProvider>
  );
}
