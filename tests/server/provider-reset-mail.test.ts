import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { SMTPServer } from "smtp-server";
import { expect, it, onTestFinished } from "vitest";
import { insertUser } from "#server/accounts/users.ts";
import { ADMINISTRATOR, until } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";

it("mails no reset link to an account that signs on through a provider alone", async () => {
  const recipients: string[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData: (stream, { envelope }, done) =>
      stream.resume().once("end", () => {
        done();
        recipients.push(envelope.rcptTo[0].address);
      }),
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const SMTP_URL = `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`;
  const environment = { SMTP_URL, SMTP_FROM: "survey@example.test", PUBLIC_URL: "https://survey.example.test" };
  const server = await TestServer.start({ environment });
  onTestFinished(() => server.remove().finally(() => smtp.close()));

  const { db, transact } = server.running.platform;
  const bare = { name: "Bare", email: "bare@example.test", administrator: false };
  await transact((tx) => insertUser(tx, bare, null));
  for (const { email } of [bare, ADMINISTRATOR]) await server.admin.call("requestPasswordReset", { body: { email } });
  await until(() => recipients.includes(ADMINISTRATOR.email));
  const links = await db
    .withTables<{ passwordResets: { userId: string } }>()
    .selectFrom("passwordResets")
    .select("userId")
    .execute();
  expect([recipients, links]).toEqual([[ADMINISTRATOR.email], [{ userId: server.admin.userId }]]);
});
