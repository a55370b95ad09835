import { formatFixed } from './fixed.ts';
import { type PcaFirstInput, parsePcaFirst } from './pca-first-input.ts';
import { createCentring, dot, findPrincipalAxes, type PrincipalAxes, type Rows } from './principal-axes.ts';

export interface FirstComponent {
  readonly axes: PrincipalAxes;
  readonly centredTest: Rows;
  readonly component: readonly number[];
  readonly ratio: number;
  readonly proj: readonly number[];
}

export default function solvePcaFirst(text: string): string {
  const { component, ratio, proj } = findFirstComponent(parsePcaFirst(text));
  return `{"component":[${format(component)}],"ratio":${format([ratio])},"proj":[${format(proj)}]}\n`;
}

export function findFirstComponent({ train, test }: PcaFirstInput): FirstComponent {
  const centre = createCentring(train);
  const axes = findPrincipalAxes(train.map(centre), 1);
  const [component = []] = axes.directions;

  const centredTest = test.map(centre);
  const proj = centredTest.map((row) => dot(row, component));
  if (!proj.every(Number.isFinite)) throw new Error('A test row is too large for double precision.');
  return { axes, centredTest, component, ratio: (axes.eigenvalues[0] ?? 0) / axes.trace, proj };
}

function format(values: readonly number[]): string {
  return values.map((value) => formatFixed(value, 6)).join(',');
}
