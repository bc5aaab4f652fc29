import { matchRoute, Redirect, Route, useLocation, useRouter } from "wouter";
import { Boundary } from "./Boundary.tsx";
import { Guard } from "./Guard.tsx";
import { APP_ROUTES, NotFound } from "./routes.ts";
import { Waiting } from "./Waiting.tsx";

function Page() {
  const [path] = useLocation();
  const { parser } = useRouter();
  const route = APP_ROUTES.find((each) => matchRoute(parser, each.path, path)[0]);
  if (!route) return <NotFound />;
  if ("redirect" in route)
    return <Redirect key={route.path} to={route.redirect + location.search + location.hash} replace />;
  const page = <route.page />;
  // The route gives the page its parameters.
  return <Route path={route.path}>{route.noAuth ? page : <Guard>{page}</Guard>}</Route>;
}

export function Pages() {
  return (
    <Boundary fallback={<Waiting />}>
      <Page />
    </Boundary>
  );
}
