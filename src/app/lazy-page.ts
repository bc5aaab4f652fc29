import { type ComponentType, lazy } from "react";

const CHUNK_TIMEOUT_MS = 120_000;

export function withinChunkTimeout<Module>(loading: Promise<Module>): Promise<Module> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The page took too long to load.")), CHUNK_TIMEOUT_MS);
    void loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function lazyPage<Props>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return lazy(() => withinChunkTimeout(load()));
}
