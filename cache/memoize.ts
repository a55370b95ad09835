/** The value that `known` holds for `key`. The first call makes it and stores it there. */
export function memoize<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}
