import { refuseUnknownKeys, unsupported } from '../../package/folder.ts';
import type { PolygonPackage } from './assets.ts';
import { type Element, elementsAt, listParts, readAttribute } from './descriptor.ts';

/** The attributes and children that each element may have, by its path from the judged testset. */
const TESTSET_PARTS: Readonly<Record<string, readonly string[]>> = {
  'tests/test': ['method', 'cmd', 'from-file', 'sample', 'description', 'group', 'points'],
  'groups/group': ['name', 'points', 'points-policy', 'feedback-policy', 'dependencies'],
  'groups/group/dependencies/dependency': ['group'],
};
const TESTSET_OWN_PARTS = [
  'name',
  'time-limit',
  'memory-limit',
  'test-count',
  'input-path-pattern',
  'output-path-pattern',
  'answer-path-pattern',
  'tests',
  'groups',
];

/** The same, from `<problem>`. Other elements, such as statements and stresses, cannot change a verdict. */
const PROBLEM_PARTS: Readonly<Record<string, readonly string[]>> = {
  judging: [
    'cpu-name',
    'cpu-speed',
    'input-file',
    'output-file',
    'run-count',
    'treat-points-from-checker-as-percent',
    'testset',
  ],
  assets: ['checker', 'interactor', 'validator', 'validators', 'solutions'],
  'assets/checker': ['name', 'type', 'source', 'binary', 'copy', 'testset'],
  'assets/interactor': ['name', 'source', 'binary', 'copy', 'runs'],
};

function refuseUnknownParts(path: string, parent: Element, parts: typeof PROBLEM_PARTS): void {
  for (const [place, known] of Object.entries(parts)) {
    for (const element of elementsAt(parent, place))
      refuseUnknownKeys(path, listParts(element), known, ` in <${place.replace(/.*\//, '')}>`);
  }
}

/** Older packages have no `run-count`, and say this with a tag. Some setters use a property. */
function runsTwice(problem: Element): boolean {
  const isMultiPass = elementsAt(problem, 'properties/property').some(
    (property) =>
      readAttribute(property, 'name') === 'multi-pass' && readAttribute(property, 'value') === 'true',
  );
  if (isMultiPass) return true;

  const count = readAttribute(elementsAt(problem, 'judging')[0], 'run-count');
  if (count !== '') return Number(count) !== 1;
  return elementsAt(problem, 'tags/tag').some((tag) => readAttribute(tag, 'value') === 'run-twice');
}

/** Polygon can build any resource into the setter's programs, or lay it beside them. We support only headers. */
function refuseResources({ path, problem }: PolygonPackage): void {
  for (const file of elementsAt(problem, 'files/resources/file')) {
    const name = readAttribute(file, 'path');
    const users = elementsAt(file, 'assets/asset')
      .map((asset) => readAttribute(asset, 'name'))
      .filter((user) => user !== 'solution');
    if (users.length > 0 && !/\.(h|hpp)$/i.test(name))
      throw unsupported(path, `${name} to be built or run with the ${users.join(' and the ')}`);
  }
}

/** Stops at whatever in problem.xml could change a verdict or a score and is not carried over. */
export function refuseUnsupported(polygon: PolygonPackage, testset: Element): void {
  const { path, problem } = polygon;
  if (runsTwice(problem)) throw unsupported(path, 'each solution to be run twice');
  refuseResources(polygon);

  refuseUnknownParts(path, problem, PROBLEM_PARTS);
  refuseUnknownKeys(path, listParts(testset), TESTSET_OWN_PARTS, ' in <testset>');
  refuseUnknownParts(path, testset, TESTSET_PARTS);
}
