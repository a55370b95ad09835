/** Starts the items in order, `width` at a time. After a throw no more start, and those under way are awaited. */
export async function eachConcurrently<Item>(
  items: Iterable<Item>,
  width: number,
  task: (item: Item) => Promise<void>,
  shouldStop?: () => boolean,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    try {
      while (errors.length === 0 && !shouldStop?.()) {
        const next = iterator.next();
        if (next.done) return;
        await task(next.value);
      }
    } catch (error) {
      errors.push(error);
    }
  };
  await Promise.all(Array.from({ length: width }, work));
  if (errors.length > 0) throw errors[0];
}
