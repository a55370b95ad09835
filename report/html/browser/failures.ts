import { failureId } from '../page-data.ts';
import { scrollBoxes } from './boxes.ts';
import type { Case, Reveal, View } from './case.ts';
import { badge, element } from './element.ts';

const FIRST_PANELS = 8;
const MORE_PANELS = 50;

function commandBox(command: string): HTMLElement {
  const button = element(
    'button',
    { type: 'button', className: 'copy', ariaLabel: 'Copy: the command' },
    'Copy',
  );
  return element(
    'div',
    { className: 'box' },
    element('div', { className: 'label' }, element('h3', {}, 'Run it again'), button),
    element('pre', { className: 'command', tabIndex: 0 }, command),
  );
}

/** For a failure whose input and output are not in the page. */
function makeBriefPanel(row: Case, namesSolution: boolean): HTMLDetailsElement {
  const { solution, name, message, tone, caseFlag = `--case ${name}` } = row;
  const title = element('b', {}, namesSolution ? `${solution.name} · ${name}` : name);
  const why =
    tone === 'intended'
      ? 'This solution is meant to fail, so its input and output were not kept.'
      : 'To keep the report small, its input and output were left out.';
  const body = element(
    'div',
    { className: 'body' },
    element('p', { className: 'message' }, message),
    element('p', { className: 'aside' }, solution.replay ? `${why} This command shows them.` : why),
  );
  if (solution.replay) body.append(commandBox(`${solution.replay} ${caseFlag}`));

  const summary = element('summary', {}, badge(row), ' ', title, ' ', element('span', {}, message));
  return element('details', { className: 'card', id: failureId(row.position, row.index) }, summary, body);
}

/** Each solution's first failure comes before any solution's second. */
function takeInTurns(failures: readonly Case[]): Case[] {
  const turns: Case[][] = [];
  const counts: number[] = [];
  for (const row of failures) {
    const turn = counts[row.position] ?? 0;
    counts[row.position] = turn + 1;
    turns[turn] ??= [];
    turns[turn].push(row);
  }
  return turns.flat();
}

/** Only the panels on show are in the document. */
export function mountFailures(section: HTMLElement, solutionCount: number): { show: View; reveal: Reveal } {
  const holder = section.querySelector('#panels') as HTMLElement;
  const note = section.querySelector('h2 small') as HTMLElement;
  const more = section.appendChild(element('button', { type: 'button', className: 'more' }));
  const panels = new Map([...holder.querySelectorAll('details')].map((panel) => [panel.id, panel]));
  let waiting: Case[] = [];

  function findPanel(row: Case): HTMLDetailsElement {
    const id = failureId(row.position, row.index);
    const panel = panels.get(id) ?? makeBriefPanel(row, solutionCount > 1);
    panels.set(id, panel);
    return panel;
  }

  function extend(count: number): HTMLDetailsElement[] {
    const added = waiting.splice(0, count).map(findPanel);
    holder.append(...added);
    for (const panel of added) if (panel.open) scrollBoxes(panel);
    more.hidden = waiting.length === 0;
    more.textContent = `Show more (${waiting.length.toLocaleString('en')} left)`;
    return added;
  }

  function show(cases: readonly Case[], isFiltered: boolean): void {
    // A failure that the setter intended is shown only to someone who asks for it.
    const failures = cases.filter(
      ({ verdict, tone }) => verdict !== 'AC' && (isFiltered || tone !== 'intended'),
    );
    waiting = takeInTurns(failures);
    section.hidden = failures.length === 0;
    note.textContent = failures.length.toLocaleString('en');
    holder.replaceChildren();

    const failingCount = new Set(failures.map(({ position }) => position)).size;
    const [first] = extend(Math.max(FIRST_PANELS, Math.min(failingCount, MORE_PANELS)));
    if (first !== undefined) first.open = true;
  }

  function reveal(row: Case): void {
    const panel = findPanel(row);
    if (!panel.isConnected) holder.append(panel);
    section.hidden = false;
    panel.open = true;
    scrollBoxes(panel);
    panel.querySelector('summary')?.focus({ preventScroll: true });
    panel.scrollIntoView({ block: 'start' });
  }

  more.onclick = (): void => extend(MORE_PANELS)[0]?.querySelector('summary')?.focus();
  return { show, reveal };
}
