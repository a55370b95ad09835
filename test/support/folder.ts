import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder that holds these files. A file that starts with `#!` is executable. */
export function makeFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(process.env.JUDGEKIT_TEST_ROOT as string, 'f-'));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    const isScript = typeof content === 'string' && content.startsWith('#!');
    writeFileSync(path, content, { mode: isScript ? 0o755 : 0o644 });
  }
  return folder;
}
