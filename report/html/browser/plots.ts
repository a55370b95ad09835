import { formatDuration, formatSize } from '../../../model/units.ts';
import type { PageData } from '../page-data.ts';
import type { Case, Reveal, View } from './case.ts';
import { element } from './element.ts';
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

export function mountPlots(
  section: HTMLElement,
  data: PageData,
  cases: readonly Case[],
  reveal: Reveal,
): View[] {
  const definitions: PlotDefinition[] = [
    { title: 'Time by case', across: ORDER, up: TIME, limit: data.timeLimitMs },
    { title: 'Memory by case', across: ORDER, up: MEMORY, limit: data.memoryLimitBytes },
    { title: 'Time by input size', across: INPUT, up: TIME, limit: data.timeLimitMs },
  ];
  const plots = definitions.filter(({ across, up }) =>
    cases.some((row) => across.measure(row) !== null && up.measure(row) !== null),
  );
  if (plots.length === 0) return [];

  const holder = element('div', { className: 'plots' });
  const legend = element('small', {}, 'a dot passed, a cross did not');
  section.append(element('h2', {}, 'Time and memory ', legend), holder);
  const hideIfEmpty: View = (shown): void => {
    section.hidden = shown.every(({ timeMs }) => timeMs === null);
  };
  return [hideIfEmpty, ...plots.map((plot) => mountPlot(holder, plot, reveal))];
}
