import { Link as StyledLink } from "@chakra-ui/react";
import { Link, useSearchParams } from "wouter";

/** From one sign-on page to another. It takes `redirect` along, so that an invitation link survives. */
export function AccountLink({ to, children }: { to: string; children: string }) {
  const [query] = useSearchParams();
  const kept = new URLSearchParams([...query].filter(([name]) => name !== "token"));
  return (
    <StyledLink asChild minH={{ base: "44px", sm: "0" }}>
      <Link href={`${to}?${kept}`}>{children}</Link>
    </StyledLink>
  );
}
