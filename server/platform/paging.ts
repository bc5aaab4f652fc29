import type { SelectQueryBuilder } from "kysely";

export interface Paging {
  page: number;
  pageSize: number;
}

export interface Page<Item> {
  items: Item[];
  total: number;
}

export async function selectPage<Tables, From extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, From, Row>,
  { page, pageSize }: Paging,
) {
  const items = await query
    .limit(pageSize)
    .offset((page - 1) * pageSize)
    .execute();
  const { total } = await query
    .clearSelect()
    .clearOrderBy()
    .select((eb) => eb.fn.countAll().as("total"))
    .$castTo<{ total: number }>()
    .executeTakeFirstOrThrow();
  return { items, total };
}

/** One page of a list that is in memory. */
export function pageFrom<List extends { length: number; slice(start: number, end: number): List }>(
  all: List,
  { page, pageSize }: Paging,
): { items: List; total: number } {
  return { items: all.slice((page - 1) * pageSize, page * pageSize), total: all.length };
}

export async function mapPage<From, To>(page: Page<From>, map: (item: From) => To | Promise<To>): Promise<Page<To>> {
  return { items: await Promise.all(page.items.map(async (item) => map(item))), total: page.total };
}
