import { type FSWatcher, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { errorCode, UserError } from '../../model/error.ts';

/**
 * Watches folders and never files, because an editor that saves by renaming replaces the file.
 * Libraries that do this take a watch for each file and drop a change that closely follows another.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(readonly onEvent: (path: string) => void) {}

  add(folder: string): void {
    if (this.#watchers.has(folder)) return;
    try {
      if (!statSync(folder).isDirectory()) return;
      const watcher = watch(folder, (_, name): void => this.onEvent(join(folder, name ?? '')));
      watcher.on('error', (): void => this.remove(folder));
      this.#watchers.set(folder, watcher);
    } catch (error) {
      if (errorCode(error) !== 'ENOSPC' && errorCode(error) !== 'EMFILE') return;
      throw new UserError(
        `${folder}: the system can watch no more folders.`,
        'Raise its limit (fs.inotify on Linux), or run without --watch.',
      );
    }
  }

  has(folder: string): boolean {
    return this.#watchers.has(folder);
  }

  remove(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  close(): void {
    for (const folder of this.#watchers.keys()) this.remove(folder);
  }
}
