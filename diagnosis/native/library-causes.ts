import { applyRules, type Cause, count, type Rule } from './report.ts';

// Puts failed checks of the standard library, assertions and uncaught exceptions into plain words.

/** Matches the name of the class and of the method in a function's full signature. */
const METHOD = String.raw`library: .*?\b(?:basic_)?(\w+)(?:<[^()]*>)?::(\w+|operator[^(]+)\(`;
const DEBUG_ERROR = /^Error: ([\s\S]*?)\.?\n\n/m;

function nameOne(noun: string): string {
  const name = noun.replace(/^(?:basic_|_Base_)/, '');
  return `${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name}`;
}

function describeIndex(index: string, size: string, container: string): string {
  const sized = `${nameOne(container)} of ${count(size, container.startsWith('string') ? 'character' : 'element')}`;
  return `index ${BigInt.asIntN(64, BigInt(index))} is outside ${size === '0' ? `an empty ${container}` : sized}`;
}

const RULES: readonly Rule[] = [
  [
    new RegExp(String.raw`^index: (\S+) of (\d+)\n${METHOD}`),
    'out-of-bounds',
    'index out of bounds',
    describeIndex,
  ],
  [
    new RegExp(String.raw`^requires: !(?:this->)?empty\(\)\n${METHOD}`),
    'empty-container',
    'empty container',
    (container, method) => `${method}() is called on an empty ${container}`,
  ],
  [
    /^order: (\d+) and \1\n/,
    'bad-comparator',
    'comparator is not strict',
    () => 'it says that an element comes before itself, as <= and >= do',
  ],
  [
    /^order: (\d+) and (\d+)/,
    'bad-comparator',
    'comparator is not strict',
    (one, other) => `it says that each of elements ${one} and ${other} comes before the other`,
  ],
  [
    /^(?:requires: |include\/.*: Assertion ')(.*?)(?:' failed\.)?\n/,
    'undefined-behaviour',
    'undefined behaviour',
    (test) => `a call into the library breaks its condition ${test.replace(/\b__|this->|_M_/g, '')}`,
  ],
  [/^assert: (.*)/, 'assertion', 'failed assertion', (test) => `${test} is false`],
  [
    /^terminate called.*\n +what\(\): +(?:basic_)?(\w+)::(?:_M_range_check|at): __n \(which is (\d+)\) ?>= .*\(which is (\d+)\)/,
    'out-of-bounds',
    'index out of bounds',
    (container, index, size) => `${describeIndex(index, size, container)}, so at() throws`,
  ],
  [
    /^terminate called.*\n +what\(\): +(?:_Map_base|\w*map)::at/,
    'exception',
    'uncaught std::out_of_range',
    () => 'at() is given a key that is not in the map',
  ],
  [
    /^terminate called.*\n +what\(\): +cannot create std::(\w+) larger than max_size/,
    'exception',
    'uncaught std::length_error',
    (container) => `the size of the ${container} is negative or far too large`,
  ],
  [
    /^terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?/,
    'exception',
    'uncaught exception',
    (type, what) => (what === '' || what === type ? type : `${type}: ${what.replace(/\b__|this->/g, '')}`),
  ],
];

/** For the words of the library's debug mode. */
const DEBUG_RULES: readonly Rule[] = [
  [
    /out-of-bounds index (\S+), but container only holds (\d+)/,
    'out-of-bounds',
    'index out of bounds',
    (index, size) => describeIndex(index, size, 'container'),
  ],
  [
    /in an empty container/,
    'empty-container',
    'empty container',
    () => 'it takes an element from an empty container',
  ],
  [
    /attempt to (dereference|increment|decrement|compare|order|compute|copy|advance|retreat|subscript|erase|insert).* singular/,
    'dangling',
    'dead iterator',
    () => 'it uses an iterator whose element was erased or moved by a change to the container',
  ],
  [
    /attempt to dereference a past-the-end/,
    'out-of-bounds',
    'iterator out of bounds',
    () => 'it reads the element at end(), where there is none',
  ],
  [
    /attempt to erase from container with a past-the-end/,
    'out-of-bounds',
    'iterator out of bounds',
    () => 'it erases the element at end(), where there is none',
  ],
  [
    /attempt to (?:(increment)|decrement) a/,
    'out-of-bounds',
    'iterator out of bounds',
    (isForward) => `it moves an iterator ${isForward ? 'past end()' : 'before begin()'}`,
  ],
  [
    /attempt to subscript a .* iterator (\S+) step/,
    'out-of-bounds',
    'index out of bounds',
    (index) => `index ${index} from this iterator is outside the container`,
  ],
  [
    /valid iterator range/,
    'out-of-bounds',
    'bad range',
    () => 'the two iterators are not the start and the end of one range',
  ],
  [
    /not (?:partitioned|sorted)/,
    'undefined-behaviour',
    'range is not sorted',
    () => 'this call needs its elements in sorted order, and they are not',
  ],
  [/(.+)/, 'undefined-behaviour', 'undefined behaviour', (words) => words],
];

export function explainLibrary(report: string): Cause | null {
  const debugError = DEBUG_ERROR.exec(report)?.[1]?.replace(/\s+/g, ' ');
  return applyRules(RULES, report) ?? applyRules(DEBUG_RULES, debugError ?? '');
}
