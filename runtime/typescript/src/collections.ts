/** What Python has built in. */

export function sum<T>(items: Iterable<T>, amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** How often each item occurs, in the order of first occurrence. */
export function counted<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** A map of things that must be there, such as the rows that checked tables refer to. */
export class Index<Key, Value> extends Map<Key, Value> {
  at(key: Key): Value {
    const value = this.get(key);
    if (value === undefined) throw new Error(`nothing is indexed under ${key}`);
    return value;
  }
}
