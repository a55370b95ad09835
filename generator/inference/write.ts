import {
  chooseBounds,
  formatAlphabet,
  formatBound,
  formatSpan,
  MANY_VALUES,
  reachesOwnBound,
  roundUp,
} from './bounds.ts';
import type { Column } from './column.ts';
import type { GraphEvidence } from './graph-evidence.ts';
import {
  type Count,
  findListCount,
  type Queries,
  type Row,
  type Rows,
  type Step,
  type Tests,
} from './layout.ts';
import {
  avoidsPrevious,
  findCeiling,
  findFloor,
  findGraph,
  findWordLength,
  listVolumes,
  type Volume,
} from './roles.ts';
import type { Survey } from './survey.ts';

export interface Style {
  /** The inputs are too few to show how large one may be. */
  readonly areSamples: boolean;
  /** Claims nothing but the layout and wide constant bounds, for inputs that the usual style does not fit. */
  readonly isCautious: boolean;
}

/** What contests most often allow. */
const USUAL = { length: 200_000, side: 1000, cells: 1_000_000, exponent: 17, tests: 10_000, word: 10 };
const MOST_UNTIED_CELLS = 4_000_000;
const NAMES = { size: 'nmkqh', tests: 't', number: 'xyzwcdefg', list: 'abcdefg', word: 'sw' };

/** With fewer edges to spare, graphs may well lack a cycle by chance. */
const FEWEST_DAG_SPARE_EDGES = 10;

function nameGraph({ rule, isAcyclic, spareEdgeCount }: GraphEvidence): string {
  if (isAcyclic && spareEdgeCount >= FEWEST_DAG_SPARE_EDGES) return 'dag';
  return { simple: 'graph', directed: 'digraph', multi: 'multigraph' }[rule];
}

/** Turns a survey into the text of a description. */
class Writer {
  readonly #names = new Map<Column, string>();
  readonly #slots = new Map<number, Column>();
  readonly #volumes: readonly Volume[];
  readonly #tests: Tests | undefined;
  /** The greatest value of each size that has been written. */
  readonly #sizeLimits = new Map<Column, number>();
  /** The sums that the outermost open block needs, by their expression. */
  readonly #sums = new Map<string, number>();
  isWritable = true;

  constructor(
    private readonly survey: Survey,
    private readonly style: Style,
  ) {
    this.#volumes = listVolumes(survey, survey.steps);
    this.#tests = survey.steps.find((step) => step.kind === 'tests');
  }

  writeSteps(steps: readonly Step[], isInTests: boolean): string[] {
    return steps.map((step): string => {
      const text = this.#writeStep(step, isInTests);
      if (isInTests) return text;

      const sums = [...this.#sums].map(([term, limit]) => ` sum(${term})<=${formatBound(limit)}`);
      this.#sums.clear();
      return text + sums.join('');
    });
  }

  #writeStep(step: Step, isInTests: boolean): string {
    if (step.kind === 'row') return this.#writeRow(step, null, isInTests);
    if (step.kind === 'tests') return this.#writeTests(step);
    return step.kind === 'rows' ? this.#writeRows(step, isInTests) : this.#writeQueries(step, isInTests);
  }

  #name(column: Column, letters: string): string {
    const taken = new Set(this.#names.values());
    let name = [...letters].find((letter) => !taken.has(letter));
    for (let number = 2; name === undefined || taken.has(name); number++) name = `${letters[0]}${number}`;
    this.#names.set(column, name);
    return name;
  }

  #nameSlot(slot: number): string {
    return this.#names.get(this.#slots.get(slot) as Column) as string;
  }

  #formatCount({ pattern, slots }: Count): string {
    return pattern.replace(/[AB]/g, (mark) => this.#nameSlot(slots[mark === 'A' ? 0 : 1] as number));
  }

  #repeat(count: Count, body: string): string {
    const text = this.#formatCount(count);
    return `${/^\w+$/.test(text) ? text : `(${text})`}*(${body})`;
  }

  /** A size or a total: what contests use where only samples are known, and else the next round number. */
  #widen(seen: number, usual: number): number {
    if (this.style.isCautious) return Math.max(seen, 1);
    return Math.max(roundUp(seen), this.style.areSamples ? usual : 1);
  }

  #writeTests({ count, steps }: Tests): string {
    const lines = this.writeSteps(steps, true);

    for (const { counts } of this.#volumes.filter(({ isInTests }) => isInTests)) {
      const slots = counts.flatMap((factor) => factor.slots).filter((slot) => this.survey.singles.has(slot));
      const [first, second] = slots.map((slot) => this.survey.singles.get(slot) as Column);
      const isOuter = slots.some((slot) => slot < (steps[0] as Row).firstSlot);
      if (first === undefined || isOuter || slots.length > 2) continue;

      const term = slots.map((slot) => this.#nameSlot(slot)).join('*');
      const seen = second === undefined ? first.total.max : findProduct(first, second);
      this.#sums.set(term, this.#widen(seen, second === undefined ? USUAL.length : USUAL.cells));
    }
    return this.#repeat(count, lines.join('; '));
  }

  #writeRows(rows: Rows, isInTests: boolean): string {
    const graph = this.style.isCautious ? null : findGraph(this.survey, rows);
    if (graph === null) return this.#repeat(rows.count, this.#writeRow(rows.row, rows.count, isInTests));

    const vertices =
      graph.firstVertex === 0 ? `0..${this.#nameSlot(graph.slot)}-1` : this.#nameSlot(graph.slot);
    const edges = rows.count.slots.includes(graph.slot)
      ? `tree(${vertices})`
      : `${nameGraph(graph)}(${vertices},${this.#formatCount(rows.count)})${graph.isConnected ? ' connected' : ''}`;
    return `${edges} ${this.#writeRow(rows.row, rows.count, isInTests, 2)}`.trim();
  }

  #writeQueries(queries: Queries, isInTests: boolean): string {
    const kinds = [...(this.survey.kinds.get(queries) ?? [])].sort(([left], [right]) =>
      left < right ? -1 : 1,
    );
    const alternatives = kinds.map(([key, row]): string => {
      const text = String(key);
      const literal = /^([A-Z]\w*|\d+)$/.test(text) ? text : text.includes("'") ? `"${text}"` : `'${text}'`;
      if (/\p{Cc}/u.test(text)) this.isWritable = false;
      return `${literal} ${this.#writeRow(row, queries.count, isInTests)}`.trim();
    });
    return this.#repeat(queries.count, alternatives.join(' | '));
  }

  /** `repeats` is the count of the block that the row is in. */
  #writeRow(row: Row, repeats: Count | null, isInTests: boolean, skipped = 0): string {
    const { fields, rest } = this.survey.findColumns(row);
    const items = fields.slice(skipped).map((column, place): string => {
      const index = place + skipped;
      const slot = row.firstSlot + index;
      this.#slots.set(slot, column);

      const length = findWordLength(column, repeats?.slots ?? []);
      if (column.wordCount > 0 || length !== null) return this.#writeWord(column, length, repeats, isInTests);
      const isSize = this.#listSlotVolumes(slot).length > 0 || this.#tests?.count.slots[0] === slot;
      if (isSize && (repeats === null || findListCount(row)?.slots.includes(slot)))
        return this.#writeSize(column, slot, repeats !== null);

      const next = fields[index + 1];
      const isLeftEnd = next !== undefined && findFloor(next, column) !== null;
      return this.#writeNumber(column, fields[index - 1], isLeftEnd, repeats);
    });

    if (row.rest === 'text') items.push(this.#writeWord(rest, null, repeats, isInTests));
    else if (row.hasWordList) items.push(this.#writeWordList(rest, row.rest as Count, isInTests));
    else if (row.rest !== null) items.push(this.#writeList(rest, findListCount(row), repeats !== null));
    return items.join(' ');
  }

  #listSlotVolumes(slot: number): Volume[] {
    return this.#volumes.filter(({ counts }) => counts.some(({ slots }) => slots.includes(slot)));
  }

  #writeSize(column: Column, slot: number, isRepeated: boolean): string {
    const { values } = column;
    const isTestCount = this.#tests?.count.slots[0] === slot;
    const name = this.#name(column, isTestCount ? NAMES.tests : NAMES.size);
    const volumes = this.#listSlotVolumes(slot);
    const patterns = volumes.flatMap(({ counts }) =>
      counts.flatMap(({ slots, pattern }) => (slots.includes(slot) ? pattern : [])),
    );
    const partners = volumes.flatMap(({ counts }) => {
      const slots = counts.flatMap((count) => (count.pattern === 'A+B' ? [] : count.slots));
      return slots.length > 1 && slots.every((other) => this.survey.singles.has(other)) ? slots : [];
    });

    const isSide = partners.length > 0 || patterns.some((pattern) => pattern.startsWith('A*'));
    const isExponent = patterns.includes('2^A');
    const usual = isTestCount ? USUAL.tests : isSide ? USUAL.side : USUAL.length;
    const limit = isExponent
      ? Math.max(values.max, this.style.areSamples ? USUAL.exponent : 1)
      : reachesOwnBound(column) && 10 * column.maxCount >= column.count && !this.style.areSamples
        ? values.max
        : this.#widen(values.max, usual);
    const least = patterns.includes('A-2') ? 3 : patterns.includes('A-1') ? 2 : 1;
    const min = Math.min(values.min, this.style.areSamples || values.min > 3 ? least : values.min);
    this.#sizeLimits.set(column, limit);
    if (isRepeated) this.#sums.set(name, this.#widen(column.total.max, USUAL.length));

    // Two sides that are each large in some input are seldom both large in one.
    const ties = column.relations
      .filter(({ slot: other }) => partners.includes(other))
      .filter(({ other }) => (this.#sizeLimits.get(other) ?? 0) * limit > MOST_UNTIED_CELLS)
      .map(
        ({ other, product }) =>
          `${formatBound(this.#widen(product.max, USUAL.cells))}/max(1,${this.#names.get(other)})`,
      );
    const ceiling = column.count >= 10 && !this.style.isCautious ? this.#findCeiling(column) : null;
    if (ceiling !== null) ties.push(ceiling);

    const max = ties.length === 0 ? formatBound(limit) : `min(${[formatBound(limit), ...ties].join()})`;
    return `${name}:${formatSpan(formatBound(min), max)}`;
  }

  #findCeiling(column: Column, repeats: Count | null = null): string | null {
    const testCount = this.survey.singles.get(this.#tests?.count.slots[0] ?? -1);
    const ceiling = findCeiling(
      column,
      (other) => other !== testCount && this.#sizeLimits.has(other),
      this.survey.singles.get(repeats?.slots[0] ?? -1),
    );
    const name = ceiling && ceiling.other !== testCount ? this.#names.get(ceiling.other) : undefined;
    if (ceiling === null || name === undefined) return null;

    const isBelow = ceiling.gap.max < 0 && (column.values.min === 0 || column.count >= MANY_VALUES);
    return isBelow ? `${name}-1` : name;
  }

  #formatRange(column: Column, floor: string | null, repeats: Count | null = null): string {
    const { min, max } = chooseBounds(column, this.style.areSamples);
    // Numbers past 2^53 were read inexactly, so a round bound may be just short of them.
    const pad = (bound: number): string =>
      formatBound(this.style.isCautious && Math.abs(bound) > 2 ** 53 ? 2 * bound : bound, column.places);
    const ceiling = this.style.isCautious ? null : this.#findCeiling(column, repeats);
    return formatSpan(floor ?? pad(min), ceiling ?? pad(max));
  }

  #writeNumber(
    column: Column,
    previous: Column | undefined,
    isLeftEnd: boolean,
    repeats: Count | null,
  ): string {
    const relation = this.style.isCautious ? null : findFloor(column, previous);
    const left =
      relation === null || this.#sizeLimits.has(relation.other) ? undefined : this.#names.get(relation.other);
    const floor = left === undefined ? null : relation?.gap.min === 0 ? left : `${left}+1`;

    const range = this.#formatRange(column, floor, repeats);
    const name = this.#name(column, floor !== null ? 'r' : isLeftEnd ? 'l' : NAMES.number);
    // Only indices are likely to meet by chance, so only their never meeting means anything.
    const isIndex = !this.style.isCautious && this.#findCeiling(column, repeats) !== null;
    const avoided =
      isIndex && previous && avoidsPrevious(column, previous) ? this.#names.get(previous) : undefined;
    return `${name}:${range}${avoided === undefined ? '' : ` ${avoided}!=${name}`}`;
  }

  #writeList(column: Column, count: Count | null, isRepeated: boolean): string {
    if (column.wordCount > 0) this.isWritable = false;
    const length =
      count === null ? `1..${formatBound(this.#widen(column.lengths.max, 1))}` : this.#formatCount(count);
    const { neighbourCount, isInteger } = column;
    const isTrusted = isInteger && !this.style.isCautious;

    if (isTrusted && count !== null && neighbourCount >= 3) {
      if (column.isPermutation && !column.isSorted)
        return `${this.#name(column, 'p')}[${length}]:permutation${column.values.min === 0 ? `(0..${length}-1)` : ''}`;
      if (column.isParentList && count.pattern === 'A-1' && !isRepeated && column.values.max > 1)
        return `parents(${this.#nameSlot(count.slots[0] as number)})`;
    }

    const isSorted =
      isTrusted && column.isSorted && neighbourCount >= 10 && column.values.min < column.values.max;
    // Values drawn from a wide range differ by chance, so only a crowded list shows that they must.
    const isCrowded = neighbourCount * column.lengths.max >= 20 * (column.values.max - column.values.min);
    const isDistinct = isTrusted && column.isDistinct && (isSorted || (isCrowded && neighbourCount >= 20));
    const range = this.#formatRange(column, null);
    return `${this.#name(column, NAMES.list)}[${length}]:${range}${isDistinct ? ' distinct' : ''}${isSorted ? ' sorted' : ''}`;
  }

  #writeWordList(column: Column, count: Count, isInTests: boolean): string {
    const word = this.#writeWord(column, null, count, isInTests);
    // A lone character is written with no length, but here the list's count would be taken for it.
    return word.replace(
      /^(\w+)(\[[^\]]+\])?/,
      (_, name: string, length = '[1]') => `${name}[${this.#formatCount(count)}]${length}`,
    );
  }

  #writeWord(column: Column, length: Count | null, repeats: Count | null, isInTests: boolean): string {
    const name = this.#name(column, NAMES.word);
    const alphabet = formatAlphabet(column);
    if (alphabet === null) this.isWritable = false;
    if (length !== null) return `${name}[${this.#formatCount(length)}]:${alphabet}`;

    const { lengths, count, totalLength } = column;
    if (column.isSpelledOut && lengths.min === lengths.max && (count >= 3 || lengths.max === 1))
      return lengths.max === 1 ? `${name}:${alphabet}` : `${name}[${lengths.max}]:${alphabet}`;

    const limit = this.#widen(
      Math.max(lengths.max, column.isSpelledOut ? 0 : String(column.values.max).length),
      repeats === null ? USUAL.length : USUAL.word,
    );
    if (isInTests || (repeats !== null && limit > USUAL.word))
      this.#sums.set(`|${name}|`, this.#widen(totalLength.max, USUAL.cells));
    return `${name}[1..${formatBound(limit)}]:${alphabet}`;
  }
}

/** The largest total of the product of two columns in one input, or a bound on it. */
function findProduct(first: Column, second: Column): number {
  const relation =
    first.relations.find(({ other }) => other === second) ??
    second.relations.find(({ other }) => other === first);
  return relation?.product.max ?? first.total.max * second.values.max;
}

/** Null where the inputs hold something that no description can say. */
export function writeDescription(survey: Survey, style: Style): string | null {
  const writer = new Writer(survey, style);
  const text = writer.writeSteps(survey.steps, false).join('\n');
  return writer.isWritable ? text : null;
}
