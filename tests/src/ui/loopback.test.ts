import { expect, it } from "vitest";
import { isLoopback } from "#src/ui/loopback.ts";

it("knows the addresses that lead to one's own computer", () => {
  const own = [
    "localhost:8080",
    "Survey.LOCALHOST",
    "127.0.0.1",
    "127.8.0.2",
    "[::1]:80",
    "0.0.0.0",
    "[::ffff:127.0.0.1]",
  ];
  const others = ["192.168.1.20", "survey.example.test", "localhost.example.test", "127.example.test", "[fd00::1]"];
  expect([...own, ...others].filter((host) => isLoopback(`http://${host}/s/a`))).toEqual(own);
});
