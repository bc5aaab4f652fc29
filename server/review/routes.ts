import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { changeReviewSettings, readReviewSettings, removeReviewSettings, setControl } from "./settings.ts";

export function reviewDomain({ db, transact }: Platform): Domain {
  const named = ({ params }: { params: { id: string } }) => findProjectFolder(db, params.id);
  return {
    routes: [
      spaceRoute("getReviewSettings", named, ({ subject }) => readReviewSettings(db, subject.id)),
      spaceRoute("setControl", named, ({ subject, body, user }) =>
        transact((tx) => setControl(tx, subject.id, body, user.id)),
      ),
      spaceRoute("setTolerances", named, ({ subject, body: tolerances }) =>
        transact((tx) => changeReviewSettings(tx, subject.id, { tolerances })),
      ),
    ],
    letGo: { project: removeReviewSettings },
  };
}
