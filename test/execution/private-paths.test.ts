import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { SYSTEM_FOLDERS } from '../../execution/linux/system-folders.ts';
import { openLauncher } from '../../execution/open-launcher.ts';
import { readContentText } from '../../model/content.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { programOf } from './launch.ts';

vi.mock('../../execution/linux/system-folders.ts', async (importOriginal) => {
  const { makeFolder } = await import('../support/folder.ts');
  const contest = makeFolder({ 'a/answer': 'a', 'b/answer': 'b', 'library/answer': 'library' });
  return { SYSTEM_FOLDERS: [realpathSync(contest), ...(await importOriginal()).SYSTEM_FOLDERS] };
});

test('problems that lie in a system folder are read only by their own programs', async (context) => {
  const [a, b, library] = ['a', 'b', 'library'].map((name) => join(SYSTEM_FOLDERS[0], name));
  const launcher = await openLauncher({ confine: true, workFolder: makeFolder(), privatePaths: [a, b] });
  context.onTestFinished(() => launcher.close());
  context.skip(!launcher.confines);

  const program = programOf(['/bin/cat', ...[a, b, library].map((folder) => join(folder, 'answer'))], [a]);
  const { output } = await launcher.createSlot().run({ program, limits: DEFAULT_LIMITS });
  expect(readContentText(output)).toBe('alibrary');
});
