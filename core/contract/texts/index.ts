import type { Language } from "#core/contract/languages.ts";
import * as enUS from "./en-US/index.ts";
import * as ruRU from "./ru-RU/index.ts";
import * as zhCN from "./zh-CN/index.ts";

/** Where each file's texts lie among the keys. A language that lacks a file does not compile. */
const arranged = (files: Record<keyof typeof enUS, object>) => ({
  errors: {
    ...files.errors,
    ...files.folderErrors,
    ...files.userErrors,
    ...files.groupErrors,
    ...files.shareErrors,
    ...files.editingErrors,
    ...files.publicPageErrors,
    ...files.orderErrors,
    ...files.crewErrors,
    ...files.brandErrors,
  },
  notes: {
    ...files.geodesy,
    ...files.formats,
    ...files.exported,
    ...files.server,
    ...files.survey,
    ...files.users,
    ...files.groups,
    ...files.archives,
    ...files.cad,
    ...files.gis,
    ...files.codes,
    ...files.editing,
    ...files.instruments,
    ...files.calibration,
    ...files.quality,
    ...files.comparing,
    ...files.roads,
    terrain: files.terrain,
    photos: files.photos,
    poses: files.poses,
    rebuild: files.rebuild,
    publicPages: files.publicPages,
    orders: files.orders,
    crews: files.crews,
  },
});

export const CONTRACT_TEXTS: Record<Language, ReturnType<typeof arranged>> = {
  "en-US": arranged(enUS),
  "ru-RU": arranged(ruRU),
  "zh-CN": arranged(zhCN),
};
