import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

const FORM = `<!doctype html><title>Test provider</title><link rel="icon" href="data:,"><form>
<label>Who <input name="who"></label><button>Allow</button><button name="deny" value="yes">Deny</button></form>`;

/** oidc-provider on loopback. Its issuer is known at once, and it serves once it has been told its client's origin. */
export async function startProvider() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = { clientId: "survey", clientSecret: "a secret: 100% of it" };

  const self = {
    /** For a brand's `provider`. */
    settings: { name: "Field ID", issuer, ...client },
    /** Claims, by subject. */
    people: {} as Record<string, object>,
    isDown: false,

    serve(origin: string) {
      const provider = new Provider(issuer, {
        clients: [
          {
            client_id: client.clientId,
            client_secret: client.clientSecret,
            redirect_uris: [`${origin}/sign-in/callback`],
          },
          { client_id: "public", token_endpoint_auth_method: "none", redirect_uris: [`${origin}/sign-in/callback`] },
        ],
        pkce: { required: () => true },
        claims: { email: ["email", "email_verified"], profile: ["name"] },
        findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...self.people[sub] }) }),
        // Its own pages fetch a font from the internet.
        features: { devInteractions: { enabled: false } },
        cookies: { keys: ["test"] },
        jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
        ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
      });

      async function interact(request: IncomingMessage, response: ServerResponse) {
        const query = new URL(request.url, issuer).searchParams;
        if (query.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
        const accountId = query.get("who");
        if (!accountId) return void response.writeHead(200, { "Content-Type": "text/html" }).end(FORM);
        const { params } = await provider.interactionDetails(request, response);
        const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
        grant.addOIDCScope(String(params.scope));
        return provider.interactionFinished(request, response, {
          login: { accountId },
          consent: { grantId: await grant.save() },
        });
      }

      const answer = provider.callback();
      server.removeAllListeners("request").on("request", (request, response) => {
        if (self.isDown) request.socket.destroy();
        else void (request.url.startsWith("/interaction/") ? interact : answer)(request, response);
      });
    },

    /** As a fresh browser would: from our departure, through the form, to the address at which it is sent back. */
    async visit(departure: string, answer: { who: string } | { deny: "yes" }): Promise<URL> {
      const cookies = new Map<string, string>();
      let url = new URL(departure);
      while (url.origin === issuer) {
        if (url.pathname.startsWith("/interaction/")) url.search = String(new URLSearchParams(answer));
        const response = await fetch(url, {
          redirect: "manual",
          headers: { Cookie: [...cookies.values()].join("; ") },
        });
        for (const line of response.headers.getSetCookie()) cookies.set(line.split("=")[0], line.split(";")[0]);
        if (!response.headers.has("Location"))
          throw new Error(`The provider stopped at ${url}: ${await response.text()}`);
        url = new URL(response.headers.get("Location"), url);
      }
      return url;
    },

    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return self;
}
