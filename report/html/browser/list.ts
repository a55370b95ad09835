import { formatDuration, formatSize } from '../../../model/units.ts';
import type { Case, Reveal, View } from './case.ts';
import { badge, element } from './element.ts';

const PAGE_ROWS = 50;

interface Column {
  readonly title: string;
  readonly className: string;
  readonly key: (row: Case) => number | string;
  readonly content: (row: Case, reveal: Reveal) => Node | string;
}

function figure(
  title: string,
  className: string,
  measure: (row: Case) => number | null,
  format: (amount: number, row: Case) => string,
): Column {
  const content = (row: Case): string => {
    const amount = measure(row);
    return amount === null ? '' : format(amount, row);
  };
  // Negated, so that the first click brings the largest to the top.
  return {
    title,
    className: `figure ${className}`,
    key: (row: Case): number => -(measure(row) ?? -1),
    content,
  };
}

function caseName(row: Case, reveal: Reveal): Node {
  if (row.verdict === 'AC') return element('span', {}, row.name);
  const onclick = (): void => reveal(row);
  return element('button', { type: 'button', className: 'link', onclick }, row.name || 'Every case');
}

const SOLUTION_COLUMN: Column = {
  title: 'Solution',
  className: 'name',
  key: (row) => row.position,
  content: (row) => element('span', {}, row.solution.name),
};
const COLUMNS: readonly Column[] = [
  {
    title: 'Verdict',
    className: '',
    key: ({ verdict }) => (verdict === 'AC' ? '~' : verdict),
    content: badge,
  },
  SOLUTION_COLUMN,
  { title: 'Case', className: 'name', key: (row) => row.index, content: caseName },
  figure(
    'Time',
    '',
    (row) => row.timeMs,
    (timeMs, { isWallTime }) => formatDuration(timeMs) + (isWallTime ? ' wall' : ''),
  ),
  figure('Memory', 'wide', (row) => row.peakBytes, formatSize),
  figure('Input', 'wide', (row) => row.inputBytes, formatSize),
  {
    title: 'Message',
    className: 'note wide',
    key: (row) => row.message || '\uffff',
    content: (row) => row.message,
  },
];

/** Only a page of rows is in the document, which keeps it quick for any number of cases. */
export function mountList(section: HTMLElement, hasManySolutions: boolean, reveal: Reveal): View {
  const columns = COLUMNS.filter((column) => hasManySolutions || column !== SOLUTION_COLUMN);
  const body = element('tbody');
  const more = element('button', { type: 'button', className: 'more' });
  const nothing = element('p', { className: 'nothing' }, 'No case matches these filters.');
  let order: { column: Column; sign: number } | null = null;
  let filtered: readonly Case[] = [];
  let sorted: readonly Case[] = [];

  function extend(rowCount: number): void {
    for (const row of sorted.slice(body.rows.length, body.rows.length + rowCount)) {
      body.append(
        element(
          'tr',
          {},
          ...columns.map(({ className, content }) => element('td', { className }, content(row, reveal))),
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

    nothing.hidden = cases.length > 0;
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
  section.append(
    element('h2', {}, 'Cases'),
    element('div', { className: 'card scroll' }, table, nothing),
    more,
  );
  return show;
}
