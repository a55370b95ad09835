// Contestants keep several problems in one folder, and name each case after its source: a1.in, tests/a/1.in.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from '../../../model/locations.ts';
import {
  dropCommonStart,
  findContestLabel,
  isAgainstSolution,
  isCommonName,
  isContestName,
  isSourceFile,
  nameSolution,
  readStem,
  startsWithName,
} from './names.ts';

/** A case, or a file of samples. */
export interface Item {
  /** Its path under the problem's folder, less the extension. */
  readonly name: string;
  /** The source that a tool saved it for. Otherwise its name has to tell. */
  readonly savedFor: string | null;
}

export interface Owned<One extends Item> {
  readonly item: One;
  /** The name of the source that it is for. */
  readonly owner: string | null;
}

export type Share<One extends Item> =
  /** `owner` is the name that the solution's own items bear, if it has any. */
  | { readonly kind: 'clear'; readonly items: readonly One[]; readonly owner: string | null }
  | { readonly kind: 'unclear' };

/** CompetiTest names a case `SOURCE_inputN.txt`. */
const COMPETITEST_CASE = /([^/]+)_input\d+$/;
const UNCLEAR = { kind: 'unclear' } as const;

function splitName({ name }: Item): string[] {
  return name.toLowerCase().split('/');
}

function listSourcesIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (isSourceFile(name) ? [join(folder, name)] : []));
  } catch {
    // A solution whose folder is missing is reported when it is built.
    return [];
  }
}

/** Tells which items of one folder are for which solution. Paths are absolute. */
export class Owners<One extends Item> {
  readonly owned: readonly Owned<One>[];
  /** The folders that hold a source of each name. */
  readonly #places = new Map<string, Set<string>>();
  readonly #stems = new Set<string>();

  constructor(
    private readonly folder: string,
    items: readonly One[],
    solutionPaths: readonly string[],
  ) {
    const folders = new Set([folder, ...solutionPaths.map((path) => dirname(path))]);
    for (const path of [...[...folders].flatMap(listSourcesIn), ...solutionPaths]) {
      this.#stems.add(readStem(path));
      const name = nameSolution(path, folder);
      if (name) this.#places.set(name, (this.#places.get(name) ?? new Set<string>()).add(dirname(path)));
    }

    this.owned = items.map((item) => ({ item, owner: item.savedFor ?? this.#findOwner(item) }));
  }

  /** The longest name wins, so that a1-2.in is for a1.cpp though there is an a.cpp. */
  #findOwner(item: One): string | null {
    const source = COMPETITEST_CASE.exec(item.name)?.[1]?.toLowerCase();
    if (source !== undefined && this.#stems.has(source)) return source;
    if (this.#places.size === 0) return null;

    for (const text of splitName(item).map(dropCommonStart)) {
      for (let length = text.length; length > 0; length--) {
        const name = text.slice(0, length);
        if (!this.#places.has(name) || !startsWithName(text, name) || isAgainstSolution(text, name)) continue;
        if (this.#mayOwn(name, item)) return name;
      }
    }
    return null;
  }

  /** The cases of one problem are often called 1.in or a.in, so such a name counts only for a source close by. */
  #mayOwn(name: string, item: One): boolean {
    const places = this.#places.get(name) ?? new Set();
    if (/^\d{1,3}$/.test(name)) return places.has(dirname(join(this.folder, item.name)));
    // Beside sum.cpp, sum2.cpp is another try, and sum2.in is the second case of both.
    const series = name.replace(/[-_]?\d+$/, '');
    if (series !== name && this.#places.has(series) && splitName(item).at(-1) === name) return false;

    const isBareLetter = name.length === 1 && splitName(item).at(-1) === name;
    return !isBareLetter || places.has(this.folder) || places.has(process.cwd());
  }

  /** The names that items bear, in the order of the items. */
  listOwners(owned: readonly Owned<One>[] = this.owned): string[] {
    return [...new Set(owned.flatMap(({ owner }) => owner ?? []))];
  }

  /** Whether a source with another contest letter or number lies in the folder, as b.cpp does for `a`. */
  hasRival(name: string): boolean {
    const isRival = (other: string): boolean =>
      isContestName(other) && findContestLabel(other) !== findContestLabel(name);
    return isContestName(name) && [...this.#places.keys()].some(isRival);
  }

  /** `path` is null where no file is named, as in `verify`. */
  share(path: string | null): Share<One> {
    const name = path === null ? null : nameSolution(path, this.folder);
    const owners = this.listOwners().sort((left, right) => right.length - left.length);
    const stem = path !== null && isSourceFile(path) ? readStem(path) : null;
    // a-slow.cpp is another solution to a.
    const owner =
      owners.find((one) => one === stem) ?? owners.find((one) => name !== null && startsWithName(name, one));

    if (owner !== undefined) return this.#shareWithOwner(owner);
    return path === null || name === null ? this.#shareWithNameless() : this.#shareWithStranger(name, path);
  }

  /** The owners that stand for a problem. A case that `stress` saved does not make one. */
  #listProblems(): string[] {
    const telling = this.owned.filter(({ item }) => item.savedFor === null || item.name.startsWith('.cph/'));
    return this.listOwners(telling).filter((owner) => !isCommonName(owner));
  }

  #pick(owner: string | null, isWanted: (one: Owned<One>) => boolean): Share<One> {
    return { kind: 'clear', owner, items: this.owned.filter(isWanted).map(({ item }) => item) };
  }

  #shareWithOwner(owner: string): Share<One> {
    const isOwn = (one: Owned<One>): boolean => one.owner === owner;
    const isNamed = this.owned.some((one) => isOwn(one) && one.item.savedFor === null);
    const unowned = this.owned.filter((one) => one.owner === null);
    // b1.in is for b even before b.cpp is written.
    const isCompetiTest = this.owned.some((one) => isOwn(one) && COMPETITEST_CASE.test(one.item.name));
    const isAnothers = (item: Item): boolean =>
      isCompetiTest ? COMPETITEST_CASE.test(item.name) : isNamed && hasOtherLabel(item, owner);
    const shared = new Set(unowned.filter(({ item }) => !isAnothers(item)));

    const isOneOfSeveral = this.#listProblems().length > 1 || shared.size < unowned.length;
    if (shared.size > 0 && isOneOfSeveral) return UNCLEAR;

    // In cases from elsewhere, such as a zip, a1.in and b1.in may be two groups of one problem.
    const isNear = [...(this.#places.get(owner) ?? [])].some(
      (place) => isWithin(place, this.folder) || dirname(this.folder) === place,
    );
    if (shared.size < unowned.length && !isNear && !isCompetiTest) return UNCLEAR;

    // Beside a_small.in, n_max.in is no case of a problem N.
    const labels = unowned.flatMap((one) => (shared.has(one) ? [] : (findCaseLabel(one.item) ?? [])));
    if (!isCompetiTest && labels.some((label) => isStrayLetter(label, [owner, ...labels, ...this.#stems])))
      return UNCLEAR;

    // Beside paint.in, gates.in may be another case or another problem.
    const forms = new Set(
      this.owned.flatMap((one) => (isOwn(one) ? [one.item.name.toLowerCase().replace(owner, '*')] : [])),
    );
    const isAlike = ({ item }: Owned<One>): boolean =>
      [...item.name.toLowerCase().matchAll(/\p{L}+/gu)].some(
        ({ 0: word, index, input }) =>
          !isCommonName(word) && forms.has(`${input.slice(0, index)}*${input.slice(index + word.length)}`),
      );
    if ([...shared].some(isAlike)) return UNCLEAR;

    return this.#pick(owner, (one) => isOwn(one) || shared.has(one));
  }

  /** brute.cpp solves the folder's problem, if there is only one. */
  #shareWithNameless(): Share<One> {
    const hasShared = this.owned.some(({ owner }) => owner === null);
    if (this.listOwners().length <= 1) return this.#pick(null, () => true);
    return hasShared && this.#listProblems().length === 0 ? this.#pick(null, () => true) : UNCLEAR;
  }

  /** For a solution that has a name of its own, which no item bears. */
  #shareWithStranger(name: string, path: string): Share<One> {
    const labels = isContestName(name) ? this.owned.map(({ item }) => findCaseLabel(item)) : [];
    if (labels.includes('a') && labels.includes('b')) return UNCLEAR;

    const [first, second] = this.listOwners(this.owned.filter(({ item }) => item.savedFor === null));
    if (second !== undefined) return UNCLEAR;
    // A student's file elsewhere is judged on sum1.in, but gates.cpp beside paint.cpp is not on paint.in.
    if (first !== undefined && (this.#places.get(first)?.has(dirname(path)) || this.hasRival(name)))
      return UNCLEAR;

    const isForAll = ({ item }: Owned<One>): boolean => item.savedFor === null;
    if (this.owned.length > 0 && !this.owned.some(isForAll)) return UNCLEAR;
    return this.#pick(null, isForAll);
  }
}

/** The problem that an item's name gives in the way of a contest. A bare b.in gives none. */
function findCaseLabel(item: Item): string | null {
  const parts = splitName(item).map(dropCommonStart);
  const labels = parts.map((text, index) =>
    index === parts.length - 1 && text.length === 1 ? null : findContestLabel(text),
  );
  return labels.find((label) => label !== null) ?? null;
}

function hasOtherLabel(item: Item, owner: string): boolean {
  const label = isContestName(owner) ? findCaseLabel(item) : null;
  return label !== null && label !== findContestLabel(owner);
}

/** Few contests go past H, so a later letter is a problem's only where the one before it is. */
function isStrayLetter(label: string, names: readonly string[]): boolean {
  return /^[i-z]$/.test(label) && !names.includes(String.fromCharCode(label.charCodeAt(0) - 1));
}
