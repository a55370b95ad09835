import pMap from 'p-map';

/**
 * Runs `task` on the items in order, `width` at a time, and takes an item only when it can start.
 * After a throw no more items start, and the first error is thrown once the tasks under way have ended.
 */
export async function eachConcurrently<Item>(
  items: Iterable<Item>,
  width: number,
  task: (item: Item) => Promise<void>,
  shouldStop?: () => boolean,
): Promise<void> {
  // p-map rejects at the first error while other tasks still run, so errors are kept from it.
  const errors: unknown[] = [];
  const isOver = (): boolean => errors.length > 0 || Boolean(shouldStop?.());

  function* takeTasks(): Generator<() => Promise<void>> {
    try {
      if (isOver()) return;
      for (const item of items) {
        yield (): Promise<void> => task(item);
        if (isOver()) return;
      }
    } catch (error) {
      errors.push(error);
    }
  }

  async function runTask(run: () => Promise<void>): Promise<void> {
    try {
      if (errors.length === 0) await run();
    } catch (error) {
      errors.push(error);
    }
  }

  await pMap(takeTasks(), runTask, { concurrency: width });
  if (errors.length > 0) throw errors[0];
}
