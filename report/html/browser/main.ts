import { formatDuration, formatSize } from '../../../model/units.ts';
import type { PageData } from '../page-data.ts';
import { type Case, readCases, type View } from './case.ts';
import { mountFilters } from './filters.ts';
import { mountFailures, mountList } from './list.ts';
import { type Axis, mountPlot, type PlotDefinition } from './plot.ts';
import { linearScale, logScale } from './scale.ts';

const ORDER: Axis = { measure: (row) => row.index + 1, scale: linearScale, format: String };
const TIME: Axis = {
  measure: (row) => row.timeMs,
  scale: (values) => logScale(values, 10, 0.1),
  format: formatDuration,
};
const MEMORY: Axis = {
  measure: (row) => row.peakBytes,
  scale: (values) => logScale(values, 4, 1),
  format: formatSize,
};
const INPUT: Axis = { ...MEMORY, measure: (row) => row.inputBytes };

function plotViews(section: HTMLElement, data: PageData, cases: readonly Case[]): View[] {
  const plots: PlotDefinition[] = [
    { title: 'Time by case', across: ORDER, up: TIME, limit: data.timeLimitMs },
    { title: 'Memory by case', across: ORDER, up: MEMORY, limit: data.memoryLimitBytes },
    { title: 'Time by input size', across: INPUT, up: TIME, limit: data.timeLimitMs },
  ];
  return plots
    .filter(({ across, up }) => cases.some((row) => across.measure(row) !== null && up.measure(row) !== null))
    .map((plot) => mountPlot(section, plot));
}

function mountCases(data: PageData): void {
  const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
  const cases = readCases(data);
  const failures = document.getElementById('failures');
  const views = [
    ...plotViews(part('plots'), data, cases),
    ...(failures === null ? [] : [mountFailures(failures)]),
    mountList(part('cases'), data.solutions.length > 1),
  ];
  mountFilters(part('filters') as HTMLFormElement, data, cases, (shown: readonly Case[]): void => {
    for (const show of views) show(shown);
  });
}

async function copyCommand(button: HTMLElement): Promise<void> {
  const command = button.previousElementSibling as HTMLElement;
  // Select the command too, so that it can be copied by hand if the browser refuses the clipboard.
  getSelection()?.selectAllChildren(command);
  await navigator.clipboard?.writeText(command.textContent).then(
    () => button.replaceChildren('Copied'),
    () => button.replaceChildren('Selected'),
  );
}

for (const button of document.querySelectorAll<HTMLElement>('[data-copy]')) {
  button.onclick = (): Promise<void> => copyCommand(button);
}
const json = document.getElementById('data')?.textContent;
if (json) mountCases(JSON.parse(json));
