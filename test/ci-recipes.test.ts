import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { marked } from 'marked';
import { expect } from 'vitest';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import { testWith } from './support/toolchains.ts';

testWith('actionlint')("the manual's workflows pass actionlint", async () => {
  const workflows = ['ci.md', 'audit.md', 'gates.md']
    .flatMap((page) => marked.lexer(readFileSync(join(PACKAGE_FOLDER, 'docs', page), 'utf8')))
    .filter((token) => token.type === 'code' && token.lang?.includes('.github/workflows/'));
  expect(workflows).toHaveLength(3);
  for (const { text } of workflows) {
    expect(await execa('actionlint', ['-'], { input: text, reject: false })).toMatchObject({
      stdout: '',
      exitCode: 0,
    });
  }
});

testWith('actionlint')("the project's own workflow passes actionlint", async () => {
  const path = join(PACKAGE_FOLDER, '.github/workflows/test.yml');
  expect(await execa('actionlint', [path], { reject: false })).toMatchObject({ stdout: '', exitCode: 0 });
});
