/** Puts each number's length before its digits, so that comparing keys as text orders the numbers by value. */
function sortKey(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('/', '\0')
    .replace(/\d+/g, (run: string): string => {
      const digits = run.replace(/^0+/, '');
      return `0${String.fromCharCode(digits.length + 1)}${digits}`;
    });
}

/** Sorts names as people do (1, 2, 10), and the same in every locale. */
export function sortNaturally<Item>(items: readonly Item[], getName: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: `${sortKey(getName(item))}\0\0${getName(item)}` }))
    .sort((left, right) => (left.key < right.key ? -1 : Number(left.key > right.key)))
    .map(({ item }) => item);
}
