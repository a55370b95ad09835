import { visit } from 'yaml';
import { displayPath } from '../../../../model/locations.ts';
import { toPlainData } from '../../../../model/yaml-data.ts';
import type { PackageFolder } from '../../../package/folder.ts';
import { sum } from '../../../package/scores.ts';
import { parseYaml } from '../../../yaml/parse.ts';
import { isMap } from '../../../yaml/settings.ts';
import type { Metadata } from '../metadata.ts';
import { listRepeats, MOST_REPEATS } from './count.ts';
import { type CaseRule, entryError, type ListedFolder, type Listing } from './listing.ts';
import { type Entry, expandCase, type Inherited, RuleReader } from './rules.ts';

/** An entry with one of these is a case. Any other map is a folder. */
const CASE_KEYS = `generate copy count match in ans out yaml interaction
  in.statement ans.statement in.download ans.download`.split(/\s+/);
const INHERITED_KEYS = ['solution', 'random_salt', 'retries'];
const FOLDER_KEYS = ['data', 'include', 'test_group.yaml', 'testdata.yaml'];
const ROOT_KEYS = ['generators', 'version'];
/** Cases are numbered in this order of the top folders, however the file orders them. */
const TOP_FOLDERS = `sample secret invalid_output invalid_answer invalid_input valid_output
  testing_tool_test fuzz`.split(/\s+/);
const ALLOWED_NAME = /^\w[\w.-]{0,251}$/;
const MOST_CASES = 100_000;

type NamedRule = readonly [name: string, rule: CaseRule | null];

function isFolder(value: unknown): value is Entry {
  return isMap(value) && !CASE_KEYS.some((key) => key in value);
}

/** One run of numbers goes through the cases of all lists in the file, and each is as wide as the last. */
function countNumberedCases({ data }: Entry): number {
  const values = [data].flat().filter(isMap).flatMap(Object.values);
  const countCases = (value: unknown): number =>
    Array.isArray(data) ? (listRepeats(expandCase(value).count)?.length ?? 1) : 0;
  return sum(values.map((value) => (isFolder(value) ? countNumberedCases(value) : countCases(value))));
}

function numberName(key: string, number: number, lastNumber: number): string {
  return String(number).padStart(String(lastNumber).length, '0') + (key === '' ? '' : `-${key}`);
}

function listRulesBelow({ cases, folders }: ListedFolder): NamedRule[] {
  return [...cases, ...[...folders.values()].flatMap(listRulesBelow)];
}

/** Gives the entries their names, in the order that BAPCtools does. Each `name` is a path under data/. */
class TreeReader {
  readonly unusedKeys = new Set<string>();
  /** For each key so far, what an `include` of each entry with that key would bring. */
  readonly #includables = new Map<string, (() => NamedRule[])[]>();
  #caseNumber = 0;
  #caseCount = 0;

  constructor(
    private readonly path: string,
    private readonly rules: RuleReader,
    private readonly lastCaseNumber: number,
  ) {}

  readFolder(key: string, name: string, entry: Entry, parent: Inherited): ListedFolder {
    this.#checkFolderKeys(name, entry);
    const inherited = this.rules.inherit(name, entry, parent);
    const prefix = name === '' ? '' : `${name}/`;
    const config = this.rules.readConfig(
      `${prefix}test_group.yaml`,
      entry['test_group.yaml'] ?? entry['testdata.yaml'],
    );
    const folder: ListedFolder = { config, cases: new Map(), folders: new Map() };

    this.#offer(key, () => listRulesBelow(folder));
    const included = [entry.include ?? []].flat().flatMap((one) => this.#findIncluded(name, one));

    const isNumbered = Array.isArray(entry.data);
    const children = this.#listChildren(name, entry);
    const folderCount = children.filter(([, value]) => isFolder(value)).length;
    for (const [childKey, value] of children) {
      if (isFolder(value)) {
        const own = isNumbered ? numberName(childKey, folder.folders.size + 1, folderCount) : childKey;
        this.#checkName(prefix, own);
        folder.folders.set(own, this.readFolder(childKey, prefix + own, value, inherited));
      } else {
        for (const named of this.#readCases(childKey, prefix, expandCase(value), inherited, isNumbered))
          this.#addCase(folder, prefix, named);
      }
    }

    for (const named of included) this.#addCase(folder, prefix, named);
    return folder;
  }

  #readCases(
    key: string,
    prefix: string,
    entry: Entry,
    inherited: Inherited,
    isNumbered: boolean,
  ): NamedRule[] {
    const misplaced = FOLDER_KEYS.find((one) => one in entry);
    if (misplaced !== undefined)
      throw entryError(
        this.path,
        prefix + key,
        `is a case, but has "${misplaced}"`,
        'Move that to a folder.',
      );
    this.#noteUnused(entry, [...CASE_KEYS.filter((one) => one !== 'match'), ...INHERITED_KEYS]);

    const repeats = listRepeats(entry.count);
    if (repeats === null) {
      const advice = `Give a number, a list or a range such as 1..=5, of 1 to ${MOST_REPEATS} different values.`;
      throw entryError(this.path, prefix + key, 'has a wrong "count"', advice);
    }

    return repeats.map(({ value, suffix }): NamedRule => {
      const own = (isNumbered ? numberName(key, ++this.#caseNumber, this.lastCaseNumber) : key) + suffix;
      this.#checkName(prefix, own);
      const named: NamedRule = [own, this.rules.readCase(prefix + own, entry, inherited, value)];
      this.#offer(key, () => [named]);
      return named;
    });
  }

  #listChildren(name: string, { data }: Entry): (readonly [key: string, value: unknown])[] {
    if (data === undefined || data === null) return [];

    if (isMap(data)) {
      if (name !== '')
        return Object.keys(data)
          .sort()
          .map((key) => [key, data[key]]);
      this.#noteUnused(data, TOP_FOLDERS);
      return TOP_FOLDERS.filter((key) => (data[key] ?? null) !== null).map((key) => {
        if (isFolder(data[key])) return [key, data[key]];
        throw entryError(this.path, key, 'is written as a case', 'Put its cases under "data".');
      });
    }

    if (name === '' || !Array.isArray(data))
      throw entryError(this.path, name, 'has no map under "data"', 'Write each entry there as NAME: VALUE.');
    return data.flatMap((item: unknown, index) => {
      if (isMap(item) && Object.keys(item).length === 1) return Object.entries(item);
      const advice = "Write it as - NAME: VALUE, and indent the case's own keys further.";
      throw entryError(this.path, name, `has no single name for item ${index + 1} of its list`, advice);
    });
  }

  #addCase({ cases }: ListedFolder, prefix: string, [own, rule]: NamedRule): void {
    if (cases.has(own) && cases.get(own) !== rule)
      throw entryError(this.path, prefix + own, 'is the name of two cases', 'Rename one of them.');
    if (!cases.has(own) && ++this.#caseCount > MOST_CASES)
      throw entryError(this.path, '', `lists more than ${MOST_CASES} cases`, 'List fewer.');
    cases.set(own, rule);
  }

  #offer(key: string, listRules: () => NamedRule[]): void {
    // Two are enough to show that the key is ambiguous.
    this.#includables.set(key, [listRules, ...(this.#includables.get(key) ?? []).slice(0, 1)]);
  }

  #findIncluded(name: string, key: unknown): NamedRule[] {
    const [listRules, rival] = this.#includables.get(String(key)) ?? [];
    if (listRules !== undefined && rival === undefined) return listRules();

    const fault = `includes "${key}", which is the key of ${rival ? 'several entries' : 'no entry'} before it`;
    throw entryError(this.path, name, fault, 'Name the key of one earlier case or folder.');
  }

  #checkName(prefix: string, own: string): void {
    if (ALLOWED_NAME.test(own) && own !== 'test_group' && !own.endsWith('.in')) return;
    const advice =
      'Use letters, digits, "_", "-" and ".", and no extension. Only an item of a list may have no name.';
    throw entryError(this.path, `"${prefix}${own}"`, 'is not a name for a case or a folder', advice);
  }

  #checkFolderKeys(name: string, entry: Entry): void {
    const [unknown] = this.#noteUnused(entry, [
      ...FOLDER_KEYS,
      ...INHERITED_KEYS,
      ...(name === '' ? ROOT_KEYS : []),
    ]);
    // Such an entry is most likely a case with a misspelt key, which would be lost.
    if (unknown !== undefined && name !== '' && !('data' in entry || 'include' in entry))
      throw entryError(
        this.path,
        name,
        `has the unknown key "${unknown}"`,
        'Give it "generate", "copy", "in" or "data".',
      );
  }

  #noteUnused(entry: Entry, usedKeys: readonly string[]): string[] {
    const unused = Object.keys(entry).filter((key) => !usedKeys.includes(key));
    for (const key of unused) this.unusedKeys.add(key);
    return unused;
  }
}

function parseFile(path: string): unknown {
  const { document } = parseYaml(path, { isForeign: true });
  visit(document, {
    // A null key leaves a numbered case without a name.
    Scalar(role, node): void {
      if (role === 'key' && node.type === 'PLAIN' && /^(~|null|Null|NULL)$/.test(node.source ?? ''))
        node.value = '';
    },
  });
  return toPlainData(document, displayPath(path));
}

/** Reads the generators.yaml of BAPCtools. Nothing is run. */
export function readListing(files: PackageFolder, metadata: Metadata, path: string): Listing {
  const file = parseFile(path);
  if (!isFolder(file)) throw entryError(path, '', 'describes no folder', 'Put the cases under "data".');

  const rules = new RuleReader(files, metadata, path, isMap(file.generators) ? file.generators : {});
  const tree = new TreeReader(path, rules, countNumberedCases(file));
  const root = tree.readFolder('', '', file, { salt: '', tryCount: 1 });
  return { path, root, secretPaths: [...rules.secretPaths], unusedKeys: [...tree.unusedKeys] };
}
