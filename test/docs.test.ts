import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'glob';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import { makeFolder } from './support/folder.ts';
import { EXECUTABLE } from './support/judgekit.ts';
import { testWith } from './support/toolchains.ts';

function tokensOf(page: string, type: string) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(join(PACKAGE_FOLDER, page), 'utf8')), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

/** A line that ends in `# exits N` must do so, and any other must succeed. */
const asScript = (block: string) =>
  block.replace(/^(.*?)\s+# exits (\d+)$/gm, 'status=0; $1 || status=$?; [ $status = $2 ]');

for (const page of globSync(['README.md', 'docs/*.md'], { cwd: PACKAGE_FOLDER }).sort()) {
  test(`the links of ${page} lead somewhere`, () => {
    const targets = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(
      ({ href }) => href.split('#')[0],
    );
    expect(
      targets.filter((path) => !/^\w+:/.test(path) && !existsSync(join(PACKAGE_FOLDER, dirname(page), path))),
    ).toEqual([]);
  });

  const blocks = tokensOf(page, 'code');
  if (!blocks.some(({ lang }) => lang === 'sh')) continue;
  testWith(
    'bash',
    'g++',
    'numpy',
    'parallel',
  )(`the examples of ${page} run`, async () => {
    const cwd = makeFolder();
    const bin = makeFolder({ judgekit: `#!/bin/sh\nexec "${process.execPath}" "${EXECUTABLE}" "$@"` });
    for (const { lang = '', text } of blocks) {
      const title = /\btitle=(\S+)/.exec(lang)?.[1];
      if (title !== undefined) {
        mkdirSync(dirname(join(cwd, title)), { recursive: true });
        writeFileSync(join(cwd, title), `${text}\n`);
      } else if (lang === 'sh') {
        const env = { PATH: bin + delimiter + process.env.PATH };
        const { exitCode, all } = await execa('bash', ['-ec', asScript(text)], {
          cwd,
          env,
          all: true,
          reject: false,
          stdin: 'ignore',
        });
        expect(exitCode, `${text}\n${all}`).toBe(0);
      }
    }
  });
}
