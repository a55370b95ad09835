import { isFailure, VERDICTS } from '../../../model/result.ts';
import { formatCount } from '../../../model/units.ts';
import type { PageData } from '../page-data.ts';
import { VERDICT_NAMES } from '../verdicts.ts';
import type { Case, View } from './case.ts';
import { element } from './element.ts';

const FILTER_NAMES = ['search', 'verdict', 'solution', 'group'] as const;

/** An empty one lets everything through. They hold names, so that an address outlives a new run. */
export type Filters = Readonly<Record<(typeof FILTER_NAMES)[number], string>>;

function select(
  label: string,
  values: readonly string[],
  describe = (value: string): string => value,
): HTMLSelectElement {
  const choices = values.map((value) => new Option(describe(value), value));
  const all = new Option(`All ${label.toLowerCase()}s`, '');
  return element('select', { ariaLabel: label, hidden: values.length < 2 }, all, ...choices);
}

function selectVerdict(cases: readonly Case[]): HTMLSelectElement {
  const present = new Set(cases.map(({ verdict }) => verdict));
  const verdicts = VERDICTS.filter((verdict) => present.has(verdict));
  const names: Readonly<Record<string, string>> = { ...VERDICT_NAMES, failed: 'Failed' };
  const values = verdicts.length > 1 ? ['failed', ...verdicts] : [];
  return select('Verdict', values, (value) => names[value] ?? value);
}

function filterCases(cases: readonly Case[], filters: Filters, sharedFolder: string): Case[] {
  const { verdict, solution, group, search } = filters;
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const hasWords = (row: Case): boolean => {
    const text = `${sharedFolder}${row.solution.name} ${row.group} ${row.name} ${row.message}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };

  return cases.filter(
    (row) =>
      (verdict === '' || (verdict === 'failed' ? isFailure(row) : row.verdict === verdict)) &&
      (solution === '' || row.solution.name === solution) &&
      (group === '' || row.group === group) &&
      (words.length === 0 || hasWords(row)),
  );
}

function writeAddress(filters: Filters, replaces: boolean): void {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== '')));
  if (query === location.hash.slice(1)) return;

  const address = new URL(location.href);
  address.hash = query;
  history[replaces ? 'replaceState' : 'pushState'](null, '', address);
}

/** Fills the form, and calls `show` now and at every change. Returns a function that sets the filters. */
export function mountFilters(
  form: HTMLFormElement,
  data: PageData,
  cases: readonly Case[],
  show: View,
): (filters: Partial<Filters>) => void {
  const fields = {
    search: element('input', { type: 'search', placeholder: 'Search (press /)', ariaLabel: 'Search' }),
    verdict: selectVerdict(cases),
    solution: select(
      'Solution',
      data.solutions.map(({ name }) => name),
    ),
    group: select('Group', data.groups),
  };
  const clear = element('button', { type: 'button' }, 'Clear');
  const count = element('output');
  const read = (): Filters =>
    Object.fromEntries(FILTER_NAMES.map((name) => [name, fields[name].value])) as Filters;

  function apply(): void {
    const filters = read();
    const shown = filterCases(cases, filters, data.sharedFolder);
    const total = formatCount(cases.length, data.solutions.length > 1 ? 'result' : 'case');
    count.textContent =
      shown.length === cases.length ? total : `${shown.length.toLocaleString('en')} of ${total}`;
    clear.hidden = Object.values(filters).every((value) => value === '');
    show(shown, !clear.hidden);
  }

  function fill(filters: Partial<Filters>): void {
    for (const name of FILTER_NAMES) {
      fields[name].value = filters[name] ?? '';
      // An address may name a solution or a group that this run does not have.
      if (fields[name].value !== filters[name]) fields[name].value = '';
    }
    apply();
  }

  function choose(filters: Partial<Filters>): void {
    fill(filters);
    writeAddress(read(), false);
  }

  const readAddress = (): Partial<Filters> => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  form.append(...Object.values(fields), clear, count);
  form.hidden = false;
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', ({ target }) => {
    apply();
    // A search is one step for Back, and not one for each letter.
    writeAddress(read(), target === fields.search && readAddress().search !== undefined);
  });
  clear.onclick = (): void => {
    choose({});
    fields.search.focus();
  };
  addEventListener('popstate', () => fill(readAddress()));
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === fields.search) return;
    event.preventDefault();
    fields.search.focus();
  });

  fill(readAddress());
  return choose;
}
