import type { Dialect } from "kysely";

const storable = (value: unknown) => (typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value);

/**
 * PostgreSQL refuses a NUL in a text, and SQLite's patterns end at one. So either gets the replacement character in its
 * place, in what is looked for as in what is stored. JSON holds a NUL as an escape, and keeps it.
 */
export function withStorableText(dialect: Dialect): Dialect {
  const compiler = dialect.createQueryCompiler();
  return {
    createAdapter: () => dialect.createAdapter(),
    createDriver: () => dialect.createDriver(),
    createIntrospector: (db) => dialect.createIntrospector(db),
    createQueryCompiler: () => ({
      compileQuery(node, id) {
        const query = compiler.compileQuery(node, id);
        return { ...query, parameters: query.parameters.map(storable) };
      },
    }),
  };
}
