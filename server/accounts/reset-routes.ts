import { createTransport } from "nodemailer";
import type { Language } from "#core/contract/languages.ts";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { translate } from "#core/contract/translator.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Config } from "#server/platform/config.ts";
import { logOf } from "#server/platform/http/request-log.ts";
import { publicRoute, type Route } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { HOUR } from "#server/platform/time.ts";
import type { Auth } from "./auth.ts";
import { refuseCommonPassword } from "./common-passwords.ts";
import { userWithEmail } from "./directory.ts";
import { issueResetLink, ownerOfResetLink, passwordHashOf, storePassword } from "./passwords.ts";
import type { SignOn } from "./sign-on.ts";
import { hashPassword } from "./users.ts";

export function resetRoutes({ db, config, transact }: Platform, auth: Auth, signOn: SignOn): Route[] {
  const [requests, mails, guesses] = [new Attempts(), new Attempts(RATE_LIMITS.resetMailsPerAddress), new Attempts()];

  async function mailLink(smtp: NonNullable<Config["smtp"]>, email: string, askedIn: Language): Promise<void> {
    const user = await userWithEmail(db, email);
    // A password of their own would let in a user whom their provider has shut out.
    if (!user || user.disabledAt || !(await passwordHashOf(db, user.id))) return;
    const { url } = await issueResetLink(db, user.id, config.publicUrl, HOUR, config.regionKey);
    const language = user.language ?? askedIn;
    await createTransport(smtp.url).sendMail({
      from: { name: "Cloud Survey", address: smtp.from },
      to: user.email,
      subject: translate(language, "notes.resetMailSubject"),
      text: translate(language, "notes.resetMailText", { link: url }),
    });
  }

  return [
    publicRoute("requestPasswordReset", ({ http, language, body: { email } }) => {
      const { smtp } = config;
      if (!smtp) throw new ApiError("mailNotSet");
      requests.begin(callerOf(http, config));
      mails.begin(email.toLowerCase());
      // After the reply, so that neither its time nor a failure tells whether there is such an account.
      http.env.outgoing.once("close", () => {
        mailLink(smtp, email, language).catch((err: unknown) => {
          logOf(http).error({ err }, "A password-reset link could not be sent");
        });
      });
      return null;
    }),
    publicRoute("resetPassword", async ({ http, body: { resetToken, password, redirect } }) => {
      signOn.ownAddress(http, redirect);
      // Here too, so that it does not count as a guess at the link.
      refuseCommonPassword(password);
      const caller = callerOf(http, config);
      guesses.begin(caller);
      const hash = await hashPassword(auth, password);
      const { email } = await transact(async (tx) => {
        const owner = await ownerOfResetLink(tx.db, resetToken);
        await storePassword(tx, owner.id, hash);
        return owner;
      });
      guesses.refund(caller);
      // Whoever resets a password has often just used up their attempts at the old one.
      signOn.pardon(http, email);
      return signOn.signIn(http, { email, password, redirect });
    }),
  ];
}
