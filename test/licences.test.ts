import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_FOLDER } from '../model/locations.ts';

const read = (path) => readFileSync(join(PACKAGE_FOLDER, path), 'utf8').trim();

test.each(['zod/LICENSE', 'yaml/LICENSE', 'yargs/LICENSE', 'env-paths/license'])('%s is shipped', (path) => {
  expect(read('dist/LICENCES.txt')).toContain(read(`node_modules/${path}`));
});
