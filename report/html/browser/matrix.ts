import type { PageData } from '../page-data.ts';

const STEPS: Readonly<Record<string, readonly [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Passes over the places that have no cell, such as the row of a solution that did not compile. */
function findNeighbour(matrix: HTMLTableElement, from: Element, key: string): HTMLElement | null {
  const step = STEPS[key];
  if (step === undefined) return null;

  let row = from.closest('tr')?.rowIndex ?? 0;
  let column = from.closest('td')?.cellIndex ?? 0;
  for (;;) {
    [row, column] = [row + step[0], column + step[1]];
    const place = matrix.rows[row]?.cells[column];
    if (place === undefined) return null;
    const cell = place.querySelector<HTMLElement>('.cell');
    if (cell !== null) return cell;
  }
}

/** The matrix is one stop for Tab, however many cells it has. The arrow keys move within it. */
export function mountMatrix(
  matrix: HTMLTableElement,
  { solutions, groups }: PageData,
  choose: (solution: string, group: string) => void,
): void {
  const cells = [...matrix.querySelectorAll<HTMLElement>('.cell')];
  let current = cells[0];
  for (const cell of cells.slice(1)) cell.tabIndex = -1;

  matrix.addEventListener('focusin', ({ target }) => {
    if (current !== undefined) current.tabIndex = -1;
    current = target as HTMLElement;
    current.tabIndex = 0;
    if (!current.matches(':focus-visible')) return;

    // The column of names stays in place, and would cover a cell that is only just scrolled into view.
    const namesWidth = matrix.rows[0]?.cells[0]?.offsetWidth ?? 0;
    (matrix.parentElement as HTMLElement).style.scrollPaddingLeft = `${namesWidth}px`;
    current.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
  matrix.addEventListener('keydown', (event) => {
    // Alt with an arrow is the browser's Back and Forward.
    const next =
      event.altKey || event.metaKey ? null : findNeighbour(matrix, event.target as Element, event.key);
    if (next === null) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
  });
  matrix.addEventListener('click', ({ target }) => {
    const place = (target as Element).closest<HTMLElement>('.cell')?.dataset;
    if (place) choose(solutions[Number(place.solution)]?.name ?? '', groups[Number(place.group)] ?? '');
  });
}
