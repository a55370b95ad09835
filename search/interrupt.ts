/** Null where an interrupt ended the work, so that the caller can still give what it has. */
export async function unlessInterrupted<Result>(
  signal: AbortSignal,
  work: Promise<Result>,
): Promise<Result | null> {
  try {
    return await work;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}
