import { Button, Flex, Heading } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { MACHINES } from "#machines/registry.ts";
import { i18n, NAMESPACE } from "#src/i18n/i18n.ts";
import enUS from "./texts/en-US.json";
import ruRU from "./texts/ru-RU.json";
import zhCN from "./texts/zh-CN.json";
import { Workbench } from "./Workbench.tsx";

// Added here and not with the other texts, so that they stay out of a production build along with the page.
for (const [language, devMachines] of Object.entries({ "en-US": enUS, "ru-RU": ruRU, "zh-CN": zhCN })) {
  i18n.addResourceBundle(language, NAMESPACE, { devMachines });
}

export default function DevMachinesPage() {
  const { t } = useTranslation();
  const [query, setQuery] = useSearchParams();
  const harness = MACHINES.find(({ machine }) => machine.id === query.get("machine")) ?? MACHINES[0];

  return (
    <Flex as="main" direction="column" h="100dvh" minW="960px" bg="bg" color="fg">
      <Flex as="nav" align="center" wrap="wrap" gap="1" px="3" py="1.5" borderBottomWidth="1px">
        <Heading as="h1" textStyle="sm" me="4">
          {t("devMachines.title")}
        </Heading>
        {MACHINES.map(({ machine: { id } }) => (
          <Button
            key={id}
            size="xs"
            fontFamily="mono"
            colorPalette={id === harness?.machine.id ? "blue" : "gray"}
            variant={id === harness?.machine.id ? "subtle" : "ghost"}
            aria-pressed={id === harness?.machine.id}
            onClick={() => setQuery({ ...Object.fromEntries(query), machine: id })}
          >
            {id}
          </Button>
        ))}
      </Flex>
      {harness && <Workbench key={harness.machine.id} harness={harness} />}
    </Flex>
  );
}
