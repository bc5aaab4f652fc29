import { Button, Switch } from "@chakra-ui/react";
import { SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useList, useReply, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { NewAccount } from "./account-dialogs.tsx";
import { AccountRow } from "./AccountRow.tsx";
import { LongList } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

function SignUp() {
  const { t } = useTranslation();
  const options = useReply("getSignInOptions", {});
  const onSettled = useFresh("getSignInOptions");
  const set = useWrite("setSignInOptions", []);
  return (
    <Card title={t("users.signUp")} text={t("users.signUpHelp")}>
      <Loaded query={options}>
        {({ signUp }) => (
          <Switch.Root
            checked={signUp}
            onCheckedChange={({ checked }) => set.mutate({ body: { signUp: checked } }, { onSettled })}
          >
            <Switch.HiddenInput />
            <Switch.Control />
            <Switch.Label>{t("users.signUpOpen")}</Switch.Label>
          </Switch.Root>
        )}
      </Loaded>
    </Card>
  );
}

export function Accounts() {
  const { t } = useTranslation();
  const [search, setSearch] = useState("");
  const [creating, setCreating] = useState(false);
  const accounts = useList("listAccounts", { query: { search: useSettled(search) } });
  const reload = useFresh("listAccounts");
  function close() {
    setCreating(false);
    reload();
  }
  return (
    <>
      <SignUp />
      <Card
        title={t("users.sections.accounts")}
        text={t("users.accountsHelp")}
        action={<Button onClick={() => setCreating(true)}>{t("users.newAccount")}</Button>}
      >
        <SearchInput label={t("users.searchAccounts")} value={search} onChange={setSearch} />
        <Loaded query={accounts}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={SearchX} title={t("common.nothingFound")} text={t("common.nothingFoundHelp")} />
            ) : (
              <LongList items={list}>
                {(account) => <AccountRow key={account.id} account={account} onChanged={reload} />}
              </LongList>
            )
          }
        </Loaded>
        {creating && <NewAccount onClose={close} />}
      </Card>
    </>
  );
}
