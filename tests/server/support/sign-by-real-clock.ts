import { vi } from "vitest";

// Tests move this process's clock by weeks, and the S3 service refuses a request that is signed so far from its own time.
vi.mock("@aws-sdk/client-s3", async (original) => {
  const sdk = await original<typeof import("@aws-sdk/client-s3")>();
  class S3Client extends sdk.S3Client {
    constructor(settings) {
      super(settings);
      Object.defineProperty(this.config, "systemClockOffset", {
        get: () => vi.getRealSystemTime() - Date.now(),
        set() {},
      });
    }
  }
  return { ...sdk, S3Client };
});
