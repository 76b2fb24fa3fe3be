// A real OpenID provider (npm's oidc-provider) on loopback, where any name signs in with no password.
// node issuer.mjs FOLDER_WITH_NODE_MODULES PORT CONSOLE_ADDRESS REFRESH_TOKENS

import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, port, redirect, refreshTokens] = process.argv.slice(2);
const { default: Provider } = await import(pathToFileURL(createRequire(`${folder}/`).resolve("oidc-provider")));

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [
    {
      client_id: "console",
      token_endpoint_auth_method: "none",
      redirect_uris: [redirect],
      grant_types: ["authorization_code", "refresh_token"],
    },
  ],
  claims: { openid: ["sub"], profile: ["name"], groups: ["groups"] },
  conformIdTokenClaims: false,
  clientBasedCORS: () => true,
  features: { devInteractions: { enabled: false } }, // Its own pages load a font from another host.
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: `Trần ${sub}`, groups: ["it"] }) }),
  ...(refreshTokens === "yes" && { issueRefreshToken: () => true }),
  ttl: { IdToken: 3 },
});

provider.use(async (context, next) => {
  if (!context.path.startsWith("/interaction/")) return next();
  const { req, res } = context;
  const { params } = await provider.interactionDetails(req, res);
  if (context.method === "GET") {
    context.body = '<form method="post"><label>Name <input name="name"></label></form>';
    return;
  }
  const accountId = new URLSearchParams(await text(req)).get("name");
  const grant = new provider.Grant({ accountId, clientId: "console" });
  grant.addOIDCScope(params.scope);
  context.redirect(await provider.interactionResult(req, res, { login: { accountId }, consent: { grantId: await grant.save() } }));
});
provider.on("grant.success", (context) => console.log(`granted ${context.oidc.params.grant_type}`));
provider.listen(port, "127.0.0.1", () => console.log("ready"));
