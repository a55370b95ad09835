import { type CaseOrigin, SAMPLE_GROUP, type TestCase } from '../../../model/problem.ts';
import { fileContent, unsupported } from '../../package/folder.ts';
import { generatorNamed, type PolygonPackage } from './assets.ts';
import { attributeOf, descriptorFault, type Element, elementsAt, numberIn, textAt } from './descriptor.ts';
import type { PolygonTest } from './scoring.ts';

export type PolygonCase = TestCase & PolygonTest & { readonly ownGroup: string };

const NUMBER_PLACE = /%(?:0(\d{1,2}))?d/;

function fillPattern(pattern: string, testNumber: number): string {
  return pattern.replace(NUMBER_PLACE, (_: string, width = '0'): string =>
    String(testNumber).padStart(Number(width), '0'),
  );
}

function generatedOrigin(polygon: PolygonPackage, test: Element, name: string): CaseOrigin {
  if (attributeOf(test, 'from-file') !== '') {
    throw unsupported(
      polygon.path,
      `${name} from a generator that writes several files (a full package holds them)`,
    );
  }
  const [generator = '', ...args] = attributeOf(test, 'cmd').trim().split(/\s+/);
  const source = generatorNamed(polygon, generator);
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
  if (!NUMBER_PLACE.test(inputPattern)) throw descriptorFault(path, 'its <input-path-pattern> has no %d.');
  const statedCount = numberIn(path, '<test-count>', textAt(testset, 'test-count')) ?? tests.length;
  if (statedCount !== tests.length) {
    throw descriptorFault(path, `its <test-count> is ${statedCount}, but it lists ${tests.length}.`);
  }
  return tests.map((test, index): PolygonCase => {
    const name = fillPattern(inputPattern, index + 1);
    const isGenerated = attributeOf(test, 'method') === 'generated' && files.find(name) === null;
    const answer = answerPattern === '' ? null : files.find(fillPattern(answerPattern, index + 1));
    const ownGroup = attributeOf(test, 'group');
    return {
      name,
      ownGroup,
      group: ownGroup || (attributeOf(test, 'sample') === 'true' ? SAMPLE_GROUP : 'tests'),
      points: numberIn(path, `the points of ${name}`, attributeOf(test, 'points')),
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
