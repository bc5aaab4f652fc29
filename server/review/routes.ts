import { translate } from "#core/contract/translator.ts";
import { contentOf, findVersion, versionOf } from "#server/layers/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { changeReviewSettings, readReviewSettings, removeReviewSettings, setControl } from "./settings.ts";

export function reviewDomain({ db, transact, tasks }: Platform): Domain {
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
      spaceRoute(
        "exportReport",
        ({ body }) => findVersion(db, body.versionId),
        async ({ subject: { layer, version }, body: { report, ...body }, user, ...request }) => {
          const language = body.language ?? request.language;
          const { placement, coordinates, footprint, number } = versionOf(version);
          const project = (await readProject(db, layer.projectId)).name;
          const { extension, ...written } = await tasks.runForRequest("writeReport", {
            ...(await readReviewSettings(db, layer.projectId)),
            report,
            language,
            footprint,
            content: await contentOf(db, version),
            space: { system: placement?.system ?? null, geographic: coordinates === "geographic" },
            about: { project, layer: layer.name, version: number, author: user.name, madeAt: timestamp() },
          });
          const title = translate(language, `notes.verdict.report.file.${report}`);
          return { ...written, fileName: `${layer.name} - ${title}.${extension}` };
        },
      ),
    ],
    letGo: { project: removeReviewSettings },
  };
}
