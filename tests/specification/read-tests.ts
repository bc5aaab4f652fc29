import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "vite";

export interface WrittenTest {
  title: string;
  /** It calls `expect`, itself or through a helper. */
  asserts: boolean;
  /** Its strings and those of the helpers that it names. What a template fills in is `{}`. */
  strings: string[];
}

interface Module {
  path: string;
  program: object;
  /** The functions and constants at its top, by name. Not classes: naming a client is no call of all its methods. */
  declared: Map<string, object>;
  imported: Map<string, { path: string; name: string }>;
}

const modules = new Map<string, Module>();

function moduleAt(path: string, code?: string): Module {
  if (code === undefined && modules.has(path)) return modules.get(path);
  const { program } = parseSync(path, code ?? readFileSync(path, "utf8"));
  const module: Module = { path, program, declared: new Map(), imported: new Map() };
  for (const statement of program.body) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type === "FunctionDeclaration") module.declared.set(node.id.name, node.body);
    if (node?.type === "VariableDeclaration") {
      for (const { id, init } of node.declarations) if (id.type === "Identifier") module.declared.set(id.name, init);
    }
    if (node?.type === "ImportDeclaration" && /^(\.|#tests\/).*\.ts$/.test(node.source.value)) {
      const from = node.source.value.startsWith("#")
        ? node.source.value.slice(1)
        : join(dirname(path), node.source.value);
      for (const each of node.specifiers) {
        if (each.type === "ImportSpecifier" && each.imported.type === "Identifier") {
          module.imported.set(each.local.name, { path: from, name: each.imported.name });
        }
      }
    }
  }
  modules.set(path, module);
  return module;
}

/** Leaves out the names of properties, which refer to nothing. */
function childrenOf(node) {
  const isName = (key: string) => (key === "property" || key === "key") && !node.computed;
  return Object.entries(node).flatMap(([key, child]) =>
    child && typeof child === "object" && !isName(key) ? [child] : [],
  );
}

function gather(node, module: Module, test: WrittenTest, seen: Set<object>): void {
  if (!node || seen.has(node)) return;
  seen.add(node);
  if (node.type === "Literal" && typeof node.value === "string") test.strings.push(node.value);
  if (node.type === "TemplateLiteral") test.strings.push(node.quasis.map(({ value }) => value.raw).join("{}"));
  if (node.type === "Identifier" && node.name === "expect") test.asserts = true;
  else if (node.type === "Identifier") {
    const from = module.imported.get(node.name);
    const home = from ? moduleAt(from.path) : module;
    gather(home.declared.get(from?.name ?? node.name), home, test, seen);
  }
  for (const child of childrenOf(node)) gather(child, module, test, seen);
}

/** `it.each(rows)` gives `["it", "each"]`. */
function namesOf(callee): string[] {
  if (callee.type === "CallExpression") return namesOf(callee.callee);
  return callee.type === "MemberExpression" ? [...namesOf(callee.object), callee.property.name] : [callee.name];
}

const NOT_RUN = ["skip", "skipIf", "runIf", "todo", "fixme", "fail", "fails"];

/** The tests of a Vitest or Playwright file that are sure to run, read from its source. */
export function testsIn(path: string, code?: string): WrittenTest[] {
  const module = moduleAt(path, code);
  function find(node): WrittenTest[] {
    const [runner, ...modifiers] = node.type === "CallExpression" ? namesOf(node.callee) : [];
    if (modifiers.some((modifier) => NOT_RUN.includes(modifier))) return [];
    const [title, ...rest] = node.arguments ?? [];
    const isTest =
      ["it", "test"].includes(runner) && !modifiers.includes("describe") && typeof title?.value === "string";
    if (!isTest) return childrenOf(node).flatMap(find);

    const test = { title: title.value, asserts: false, strings: [] };
    gather([node.callee.arguments, rest], module, test, new Set());
    return [test];
  }
  return find(module.program);
}
