import type { Auth } from "./accounts/auth.ts";
import type { Setup } from "./accounts/first-administrator.ts";
import { accountsDomain } from "./accounts/routes.ts";
import { activityDomain } from "./activity/routes.ts";
import { archivesDomain } from "./archives/routes.ts";
import { basemapsDomain } from "./basemaps/routes.ts";
import { customFormatsDomain } from "./custom-formats/routes.ts";
import { downloadsDomain } from "./downloads/routes.ts";
import { engineeringDomain } from "./engineering/routes.ts";
import { exportsDomain } from "./exports/routes.ts";
import { filesDomain } from "./files/routes.ts";
import { groupsDomain } from "./groups/routes.ts";
import { importStoredFile } from "./imports/public.ts";
import { importsDomain } from "./imports/routes.ts";
import { jobsDomain } from "./jobs/routes.ts";
import { layersDomain } from "./layers/routes.ts";
import type { Domain } from "./platform/domain.ts";
import type { Platform } from "./platform/platform.ts";
import { projectMapDomain } from "./project-map/routes.ts";
import { projectFootprints } from "./projects/public.ts";
import { projectsDomain } from "./projects/routes.ts";
import { reviewDomain } from "./review/routes.ts";
import { awaitRedraw } from "./roads/public.ts";
import { roadsDomain } from "./roads/routes.ts";
import { sampleDomain } from "./sample/routes.ts";
import { sharesDomain } from "./shares/routes.ts";
import { spacesDomain } from "./spaces/routes.ts";
import { systemsDomain } from "./systems/routes.ts";
import { photosDomain } from "./photos/routes.ts";
import { rebuildDomain } from "./rebuild/routes.ts";
import { terrainDomain } from "./terrain/routes.ts";
import { createPurger } from "./trash/purge.ts";
import { trashDomain } from "./trash/routes.ts";
import { brandsDomain } from "./brands/routes.ts";
import { crewsDomain } from "./crews/routes.ts";
import { ordersDomain } from "./orders/routes.ts";
import { publicPagesDomain } from "./public-pages/routes.ts";

/** A new domain is a folder and a line here. */
export function createDomains(platform: Platform, auth: Auth, setup: Setup): Domain[] {
  const purger = createPurger(() => domains);
  const onStored: Parameters<typeof filesDomain>[1] = async (tx, file, userId) => {
    await awaitRedraw(tx, platform.jobs, file, userId);
    return importStoredFile(tx, platform.jobs, file, userId);
  };
  const domains: Domain[] = [
    accountsDomain(platform, auth, setup),
    spacesDomain(platform),
    filesDomain(platform, onStored, projectFootprints),
    projectsDomain(platform),
    activityDomain(platform),
    sampleDomain(platform),
    layersDomain(platform, purger.release),
    roadsDomain(platform, purger.release),
    terrainDomain(platform),
    photosDomain(platform),
    rebuildDomain(platform),
    engineeringDomain(platform),
    importsDomain(platform),
    exportsDomain(platform),
    trashDomain(platform, purger),
    customFormatsDomain(platform),
    jobsDomain(platform),
    groupsDomain(platform, purger),
    sharesDomain(platform),
    archivesDomain(platform),
    basemapsDomain(platform),
    projectMapDomain(platform),
    reviewDomain(platform),
    brandsDomain(platform),
    crewsDomain(platform),
    ordersDomain(platform),
    publicPagesDomain(platform),
    systemsDomain,
  ];
  return [...domains, downloadsDomain(platform, domains)];
}
