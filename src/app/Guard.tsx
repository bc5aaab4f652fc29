import { Box, Center } from "@chakra-ui/react";
import { type ReactNode, useEffect } from "react";
import { requireSignIn, retryAuth, useAuth } from "#src/state/auth.ts";
import { RegionSelect } from "#src/ui/RegionSelect.tsx";
import { Failed } from "#src/ui/states.tsx";
import { SupportPhone } from "#src/ui/SupportPhone.tsx";
import { Waiting } from "./Waiting.tsx";

export function Guard({ children }: { children: ReactNode }) {
  const { status, error } = useAuth();
  useEffect(requireSignIn, [status]);

  if (status === "signedIn") return children;
  if (status !== "failed") return <Waiting />;
  return (
    <Center h="100dvh" flexDirection="column" gap="4">
      <Failed message={error ?? ""} onRetry={retryAuth} />
      <Box w="56">
        <RegionSelect />
      </Box>
      <SupportPhone />
    </Center>
  );
}
