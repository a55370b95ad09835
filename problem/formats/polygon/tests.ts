import { type CaseOrigin, SAMPLE_GROUP, type TestCase } from '../../../model/problem.ts';
import { fileContent, unsupported } from '../../package/folder.ts';
import { findGenerator, type PolygonPackage } from './assets.ts';
import {
  descriptorError,
  type Element,
  elementsAt,
  parseNumber,
  readAttribute,
  textAt,
} from './descriptor.ts';
import type { PolygonTest } from './scoring.ts';

export type PolygonCase = TestCase & PolygonTest & { readonly ownGroup: string };

const NUMBER_PLACE = /%(?:0(\d{1,2}))?d/;

export function fillPattern(pattern: string, testNumber: number): string {
  return pattern.replace(NUMBER_PLACE, (_: string, width = '0'): string =>
    String(testNumber).padStart(Number(width), '0'),
  );
}

function generatedOrigin(polygon: PolygonPackage, test: Element, name: string): CaseOrigin {
  if (readAttribute(test, 'from-file') !== '') {
    throw unsupported(
      polygon.path,
      `${name} from a generator that writes several files (a full package holds them)`,
    );
  }

  const [generator = '', ...args] = readAttribute(test, 'cmd').trim().split(/\s+/);
  const source = findGenerator(polygon, generator);

  // testlib seeds a generator from its arguments alone.
  return { kind: 'generated', recipe: { kind: 'generator', source, args: args.join(' ') }, seed: name };
}

export function readTests(polygon: PolygonPackage, testset: Element): PolygonCase[] {
  const { files, path } = polygon;
  const tests = elementsAt(testset, 'tests/test');
  const [inputPattern, answerPattern] = [
    textAt(testset, 'input-path-pattern'),
    textAt(testset, 'answer-path-pattern'),
  ];
  if (!NUMBER_PLACE.test(inputPattern)) throw descriptorError(path, 'its <input-path-pattern> has no %d.');

  const statedCount = parseNumber(path, '<test-count>', textAt(testset, 'test-count')) ?? tests.length;
  if (statedCount !== tests.length) {
    throw descriptorError(path, `its <test-count> is ${statedCount}, but it lists ${tests.length}.`);
  }

  return tests.map((test, index): PolygonCase => {
    const name = fillPattern(inputPattern, index + 1);
    const isGenerated = readAttribute(test, 'method') === 'generated' && files.find(name) === null;
    const answer = answerPattern === '' ? null : files.find(fillPattern(answerPattern, index + 1));
    const ownGroup = readAttribute(test, 'group');

    return {
      name,
      ownGroup,
      group: ownGroup || (readAttribute(test, 'sample') === 'true' ? SAMPLE_GROUP : 'tests'),
      points: parseNumber(path, `the points of ${name}`, readAttribute(test, 'points')),
      origin: isGenerated
        ? generatedOrigin(polygon, test, name)
        : {
            kind: 'stored',
            input: fileContent(files.require(name, path)),
            answer: answer === null ? null : fileContent(answer),
          },
    };
  });
}
