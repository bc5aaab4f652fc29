/** Whether an address leads only to the computer that opens it. */
export function isLoopback(address: string): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[(::1?|::ffff:7f\w\w:\w+)\])$/.test(
    new URL(address).hostname,
  );
}
