import { FORMATS } from "#core/formats/registry.ts";
import { archiveTasks } from "./archives/tasks.ts";
import { engineeringTasks } from "./engineering/tasks.ts";
import { exportTasks } from "./exports/tasks.ts";
import { fileTasks } from "./files/tasks.ts";
import { importTasks } from "./imports/tasks.ts";
import { layerTasks } from "./layers/tasks.ts";
import { photoTasks } from "./photos/tasks.ts";
import { reviewTasks } from "./review/tasks.ts";
import { hostTasks } from "./platform/jobs/task-host.ts";
import { projectMapTasks } from "./project-map/tasks.ts";
import { rebuildTasks } from "./rebuild/tasks.ts";
import { roadTasks } from "./roads/tasks.ts";
import { shareTasks } from "./shares/tasks.ts";
import { terrainTasks } from "./terrain/tasks.ts";

hostTasks({
  ...fileTasks,
  ...importTasks,
  ...layerTasks,
  ...reviewTasks,
  ...photoTasks,
  ...roadTasks,
  ...terrainTasks,
  ...engineeringTasks,
  ...projectMapTasks,
  ...exportTasks,
  ...shareTasks,
  ...archiveTasks,
  ...rebuildTasks,
});

// The commonest reader loads while this process is still the spare.
void FORMATS[0]?.loadReader?.();
