import { formatDuration, formatSize } from '../../../model/units.ts';
import type { Case, View } from './case.ts';
import { element, reveal } from './element.ts';

const PAGE_ROWS = 50;
const FIRST_PANELS = 8;

interface Column {
  readonly title: string;
  readonly className: string;
  readonly key: (row: Case) => number | string;
  readonly content: (row: Case) => Node | string;
}

function figure(
  title: string,
  className: string,
  measure: (row: Case) => number | null,
  format: (amount: number) => string,
): Column {
  const content = (row: Case): string => {
    const amount = measure(row);
    return amount === null ? '' : format(amount);
  };
  // Negated, so that the first click brings the largest to the top.
  return {
    title,
    className: `figure ${className}`,
    key: (row: Case): number => -(measure(row) ?? -1),
    content,
  };
}

function caseName({ name, panel }: Case): Node | string {
  return panel
    ? element('button', { type: 'button', className: 'link', onclick: () => reveal(panel) }, name)
    : name;
}

const SOLUTION_COLUMN: Column = {
  title: 'Solution',
  className: 'name',
  key: (row) => row.solution,
  content: (row) => row.solutionName,
};
const COLUMNS: readonly Column[] = [
  {
    title: 'Verdict',
    className: '',
    key: ({ verdict }) => (verdict === 'AC' ? '~' : verdict),
    content: ({ verdict }) => element('span', { className: `badge ${verdict}` }, verdict),
  },
  SOLUTION_COLUMN,
  { title: 'Case', className: 'name', key: (row) => row.index, content: caseName },
  figure('Time', '', (row) => row.timeMs, formatDuration),
  figure('Memory', '', (row) => row.peakBytes, formatSize),
  figure('Input', 'wide', (row) => row.inputBytes, formatSize),
  {
    title: 'Message',
    className: 'note wide',
    key: (row) => row.message || '\uffff',
    content: (row) => row.message,
  },
];

/** Only a page of rows is in the document, which keeps it quick for any number of cases. */
export function mountList(section: HTMLElement, hasManySolutions: boolean): View {
  const columns = COLUMNS.filter((column) => hasManySolutions || column !== SOLUTION_COLUMN);
  const body = element('tbody');
  const more = element('button', { type: 'button', className: 'more' });
  let order: { column: Column; sign: number } | null = null;
  let filtered: readonly Case[] = [];
  let sorted: readonly Case[] = [];

  function extend(rowCount: number): void {
    for (const row of sorted.slice(body.rows.length, body.rows.length + rowCount)) {
      body.append(
        element(
          'tr',
          {},
          ...columns.map(({ className, content }) => element('td', { className }, content(row))),
        ),
      );
    }

    const rest = sorted.length - body.rows.length;
    more.hidden = rest === 0;
    more.textContent = `Show more (${rest.toLocaleString('en')} left)`;
  }

  function show(cases: readonly Case[]): void {
    filtered = sorted = cases;
    if (order !== null) {
      const { column, sign } = order;
      sorted = [...cases].sort((left, right) => {
        const [leftKey, rightKey] = [column.key(left), column.key(right)];
        return sign * (Number(leftKey > rightKey) - Number(leftKey < rightKey));
      });
    }

    body.replaceChildren();
    extend(PAGE_ROWS);
  }

  const headings = columns.map((column) => {
    const heading = element('th', { scope: 'col', className: column.className });
    const sort = (): void => {
      order = { column, sign: order?.column === column ? -order.sign : 1 };
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort =
        order.sign > 0 === column.className.startsWith('figure') ? 'descending' : 'ascending';
      show(filtered);
    };
    heading.append(element('button', { type: 'button', onclick: sort }, column.title));

    return heading;
  });
  more.onclick = (): void => extend(10 * PAGE_ROWS);

  const table = element('table', {}, element('thead', {}, element('tr', {}, ...headings)), body);
  section.append(element('h2', {}, 'Cases'), element('div', { className: 'card scroll' }, table), more);
  return show;
}

export function mountFailures(section: HTMLElement): View {
  const panels = [...section.querySelectorAll<HTMLDetailsElement>('details[id]')];
  const more = section.querySelector('button.more') as HTMLButtonElement;
  const note = section.querySelector('h2 small') as HTMLElement;
  return (cases: readonly Case[]): void => {
    const failures = cases.filter(({ verdict }) => verdict !== 'AC');
    // Each solution's first failure is shown before any solution's second.
    const counts: number[] = [];
    const wanted = failures
      .flatMap(({ panel, solution }) => {
        counts[solution] = (counts[solution] ?? 0) + 1;
        return panel ? { panel, rank: counts[solution] } : [];
      })
      .sort((left, right) => left.rank - right.rank)
      .map(({ panel }) => panel);

    const showFirst = (count: number): void => {
      const shown = new Set(wanted.slice(0, count));
      for (const panel of panels) panel.hidden = !shown.has(panel);
      more.hidden = wanted.length <= count;
    };
    showFirst(FIRST_PANELS);
    more.textContent = `Show all ${wanted.length}`;
    more.onclick = (): void => showFirst(wanted.length);
    note.textContent =
      wanted.length < failures.length
        ? `${wanted.length} of ${failures.length} in full; the list below has them all`
        : '';
    section.hidden = section.querySelector('details:not([hidden])') === null;
  };
}
