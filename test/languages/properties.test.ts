import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { BuildJob } from '../../languages/job.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/languages.ts';
import { parseMakeRules } from '../../languages/make-rules.ts';
import { expandCommand } from '../../languages/placeholders.ts';
import { splitWords } from '../../languages/words.ts';
import { quoteWord } from '../../model/shell-words.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';

const SEEDED = { seed: 1, numRuns: 100 };

testWith('gcc')("gcc's list of dependencies gives back the headers' names", () => {
  const stem = fc.string({ unit: fc.constantFrom(..."a1 #$:%()&'题\u3000\u00a0"), minLength: 1 });
  const names = [...new Set(fc.sample(stem, SEEDED))].map((one) => `${one}.h`);
  const cwd = makeFolder({
    ...Object.fromEntries(names.map((name) => [name, ''])),
    'a.c': names.map((name) => `#include "${name}"\n`).join(''),
  });

  const rules = execaSync('gcc', ['-MM', 'a.c'], { cwd }).stdout;
  expect(parseMakeRules(rules)).toEqual([['a.c', ...names]]);
  expect(parseMakeRules(`${rules}\n`.replaceAll('\n', '\r\n'))).toEqual([['a.c', ...names]]);
});

test('words that are quoted for a printed command come back from the shell, and from -c', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a1-=~*?#$`!;&|<>(){}[],\\\'" \t\n题') });
  const words = fc.sample(word, { ...SEEDED, numRuns: 300 });
  const line = words.map(quoteWord).join(' ');

  expect(splitWords(line, '-c')).toEqual(words);
  expect(execaSync('sh', ['-c', `printf '%s\\0' ${line}`]).stdout.split('\0')).toEqual([...words, '']);
});

test("a row's command gets each path as it is, in one word", () => {
  const name = fc.string({
    unit: fc.constantFrom('a', ' ', '题', "'", '$&', '{folder}', '{stem}'),
    minLength: 1,
  });
  const language = BUILT_IN_LANGUAGES.find((row) => row.name === 'ruby');

  const property = fc.property(name, name, fc.array(name), (folderName, stem, flags) => {
    const [folder, path] = [join('/built', folderName), join('/own', `${stem}.rb`)];
    const sources = { folder: '/own', namedPath: path, files: [{ path, origin: path, bytes: Buffer.of() }] };
    const job = {
      source: {},
      sources,
      language,
      languages: BUILT_IN_LANGUAGES,
      flags,
    } as unknown as BuildJob;

    const copy = join(folder, `${stem}.rb`);
    const template = ['{flags}', '{source}', '-I{folder}/{stem}', '{sources}', '{other}'];
    expect(expandCommand(job, template, folder)).toEqual([
      ...flags,
      copy,
      `-I${folder}/${stem}`,
      copy,
      '{other}',
    ]);
  });
  fc.assert(property, SEEDED);
});
