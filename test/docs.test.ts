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

/** As GitHub makes them, less the numbered ones of a repeated heading. */
const listAnchors = (page: string) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function isBroken(page: string, href: string) {
  if (/^\w+:/.test(href)) return false;

  const [path, anchor] = href.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  if (!existsSync(join(PACKAGE_FOLDER, target))) return true;
  return anchor !== undefined && !listAnchors(target).includes(anchor);
}

test.each([
  ['docs/commands.md#exit-codes', false],
  ['#limits', false],
  ['docs/commands.md#limit', true],
  ['#exit-codes', true],
  ['commands.md', true],
])('the check of links takes %s in the README as broken: %s', (href, expected) => {
  expect(isBroken('README.md', href)).toBe(expected);
});

for (const page of globSync(['*.md', 'docs/*.md'], { cwd: PACKAGE_FOLDER }).sort()) {
  test(`the links of ${page} lead somewhere`, () => {
    const hrefs = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href);
    expect(hrefs.filter((href) => isBroken(page, href))).toEqual([]);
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
