import { expect, it } from "vitest";
import { testsIn } from "./read-tests.ts";

const read = (code: string) => testsIn("tests/server/made-up.test.ts", code);

it("gives a test its own strings and its helpers', and none from a comment, a hook or a neighbour", () => {
  const tests = read(`
    const list = () => call("list");
    function unused() { call("unused"); }
    beforeAll(() => call("hook"));
    it("one", () => { /* call("comment") */ expect(list(), \`/a/\${id}\`).unused; });
    describe("both", () => { it.each([["row"]])("two", () => call("own")); });`);
  expect(tests).toEqual([
    { title: "one", asserts: true, strings: ["list", "/a/{}"] },
    { title: "two", asserts: false, strings: ["row", "own"] },
  ]);
});

it("follows a helper into its file", () => {
  const [test] = read(`import { createOffice as office } from "./support/office.ts"; it("one", () => office());`);
  expect(test.strings).toContain("createGroup");
});

it("leaves out the tests that may not run", () => {
  const tests = read(`
    it.skip("a", run); it.todo("b"); it.skipIf(slow)("c", run); it.skip.each([1])("d", run); test.fixme("e", run);
    describe.skip("all", () => it("f", run));
    test.describe("some", () => test("g", run));`);
  expect(tests.map(({ title }) => title)).toEqual(["g"]);
});
