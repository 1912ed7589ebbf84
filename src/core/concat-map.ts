/** `flatMap` for work that gives lists. Node's own is ten times as slow, which tells on a long command. */
export function concatMap<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result[],
): Result[] {
  const all: Result[] = [];
  for (let index = 0; index < items.length; index++)
    for (const result of work(items[index] as Item, index)) all.push(result);
  return all;
}
