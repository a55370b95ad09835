import { isFailure, VERDICTS } from '../../../model/result.ts';
import { formatCount } from '../../../model/units.ts';
import type { PageData } from '../page-data.ts';
import type { Case, View } from './case.ts';
import { element } from './element.ts';

function select(
  label: string,
  options: readonly (readonly [value: string, text: string])[],
): HTMLSelectElement {
  const choices = options.map(([value, text]) => new Option(text, value));
  const all = new Option(`All ${label.toLowerCase()}s`, '');
  return element('select', { ariaLabel: label, hidden: options.length < 2 }, all, ...choices);
}

function numbered(names: readonly string[]): [string, string][] {
  return names.map((name, index) => [String(index), name]);
}

/** Fills the form, and calls `show` now and at every change. */
export function mountFilters(
  form: HTMLFormElement,
  data: PageData,
  cases: readonly Case[],
  show: View,
): void {
  const present = new Set(cases.map(({ verdict }) => verdict));
  const verdicts = VERDICTS.filter((verdict) => present.has(verdict)).map(
    (verdict) => [verdict, verdict] as const,
  );
  const verdict = select('Verdict', verdicts.length > 1 ? [['failed', 'Failed'], ...verdicts] : []);
  const solution = select('Solution', numbered(data.solutions));
  const group = select('Group', numbered(data.groups));
  const search = element('input', {
    type: 'search',
    placeholder: 'Search cases  /',
    ariaLabel: 'Search cases',
  });
  const clear = element('button', { type: 'reset' }, 'Clear');
  const count = element('output');

  function apply(): void {
    const words = search.value.trim().toLowerCase();
    const shown = cases.filter(
      (row) =>
        (verdict.value === '' ||
          (verdict.value === 'failed' ? isFailure(row) : row.verdict === verdict.value)) &&
        (solution.value === '' || row.solution === Number(solution.value)) &&
        (group.value === '' || row.group === Number(group.value)) &&
        (words === '' || `${row.name} ${row.message}`.toLowerCase().includes(words)),
    );
    const total = formatCount(cases.length, data.solutions.length > 1 ? 'result' : 'case');
    count.textContent =
      shown.length === cases.length ? total : `${shown.length.toLocaleString('en')} of ${total}`;
    clear.hidden = [search, verdict, solution, group].every(({ value }) => value === '');

    // A compile error has no case to filter by.
    for (const panel of document.querySelectorAll<HTMLElement>('details[data-solution]')) {
      panel.hidden = !clear.hidden && panel.dataset.solution !== solution.value;
    }
    show(shown);
  }

  form.append(search, verdict, solution, group, clear, count);
  form.hidden = false;
  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  // The fields are emptied only after the event.
  form.addEventListener('reset', () => setTimeout(apply));
  document.getElementById('matrix')?.addEventListener('click', ({ target }) => {
    const cell = (target as Element).closest<HTMLElement>('button.cell');
    if (cell === null) return;

    solution.value = cell.dataset.solution ?? '';
    group.value = cell.dataset.group ?? '';
    verdict.value = search.value = '';
    apply();
    form.scrollIntoView({ block: 'start' });
  });

  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  apply();
}
