/** Each run of digits is led by its length, so that plain comparison orders it as a number. */
function sortKey(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('/', '\0')
    .replace(/\d+/g, (run: string): string => {
      const digits = run.replace(/^0+/, '');
      return `0${String.fromCharCode(digits.length + 1)}${digits}`;
    });
}

/** 1, 2, 10, whatever the locale. */
export function sortNaturally<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: `${sortKey(nameOf(item))}\0\0${nameOf(item)}` }))
    .sort((left, right) => (left.key < right.key ? -1 : Number(left.key > right.key)))
    .map(({ item }) => item);
}
