/** `[make(0), ..., make(count - 1)]`. */
export function tabulate<Item>(count: number, make: (position: number) => Item): Item[] {
  const items: Item[] = [];
  for (let position = 0; position < count; position++) items.push(make(position));
  return items;
}
