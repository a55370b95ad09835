import type { Case, Reveal, View } from './case.ts';
import { element } from './element.ts';
import type { Scale } from './scale.ts';

const MARGIN = { left: 58, right: 18, top: 20, bottom: 24 } as const;
const REACH_PIXELS = 16;

export interface Axis {
  readonly measure: (row: Case) => number | null;
  readonly scale: (values: readonly number[]) => Scale;
  readonly format: (value: number) => string;
}

export interface PlotDefinition {
  readonly title: string;
  readonly across: Axis;
  readonly up: Axis;
  readonly limit: number | null;
}

interface Point {
  readonly row: Case;
  readonly x: number;
  readonly y: number;
}

/** A failure is a cross, so that colour is not the only sign of it. */
function drawPoints(
  pen: CanvasRenderingContext2D,
  points: readonly Point[],
  colour: (name: string) => string,
): void {
  const radius = points.length > 2000 ? 1.5 : points.length > 200 ? 2.2 : 3.2;
  const drawn = new Set<string>();
  const isNew = ({ row, x, y }: Point): boolean =>
    drawn.size < drawn.add(`${row.verdict}${x | 0},${y | 0}`).size;
  const visible = points.filter(isNew);
  pen.globalAlpha = 0.6;
  pen.fillStyle = colour('AC');

  for (const { x, y } of visible.filter(({ row }) => row.verdict === 'AC')) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  pen.globalAlpha = 1;
  pen.lineWidth = 1.6;
  const arm = radius + 0.8;
  for (const { row, x, y } of visible.filter((point) => point.row.verdict !== 'AC')) {
    pen.strokeStyle = colour(row.tone);
    pen.beginPath();
    pen.moveTo(x - arm, y - arm);
    pen.lineTo(x + arm, y + arm);
    pen.moveTo(x - arm, y + arm);
    pen.lineTo(x + arm, y - arm);
    pen.stroke();
  }
}

function draw(
  canvas: HTMLCanvasElement,
  { across, up, limit }: PlotDefinition,
  cases: readonly Case[],
): Point[] {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;

  const pen = canvas.getContext('2d');
  if (pen === null) return [];

  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const rows = cases.filter((row) => across.measure(row) !== null && up.measure(row) !== null);
  const xScale = across.scale(rows.map((row) => across.measure(row) ?? 0));
  const yScale = up.scale([limit ?? [], rows.map((row) => up.measure(row) ?? 0)].flat());
  const toPixelX = (value: number): number =>
    MARGIN.left + xScale.place(value) * (width - MARGIN.left - MARGIN.right);
  const toPixelY = (value: number): number =>
    height - MARGIN.bottom - yScale.place(value) * (height - MARGIN.top - MARGIN.bottom);
  const rule = (value: number, colourName: string, dashes: number[]): void => {
    pen.strokeStyle = colour(colourName);
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.moveTo(MARGIN.left, Math.round(toPixelY(value)) + 0.5);
    pen.lineTo(width - MARGIN.right, Math.round(toPixelY(value)) + 0.5);
    pen.stroke();
    pen.setLineDash([]);
  };
  pen.font = `11px ${style.fontFamily}`;
  pen.fillStyle = colour('faint');
  pen.textAlign = 'center';
  for (const tick of rows.length > 0 ? xScale.ticks : [])
    pen.fillText(across.format(tick), toPixelX(tick), height - 7);
  pen.textAlign = 'right';

  for (const tick of yScale.ticks) {
    rule(tick, 'line', []);
    pen.fillText(up.format(tick), MARGIN.left - 8, toPixelY(tick) + 4);
  }

  if (limit !== null) {
    rule(limit, 'faint', [5, 4]);
    // The label goes in the margin, because it would cover the cases just over the limit.
    pen.fillText(`- - limit ${up.format(limit)}`, width - MARGIN.right, MARGIN.top - 10);
  }

  const points = rows.map((row) => ({
    row,
    x: toPixelX(across.measure(row) ?? 0),
    y: toPixelY(up.measure(row) ?? 0),
  }));
  drawPoints(pen, points, colour);

  return points;
}

export function mountPlot(section: HTMLElement, definition: PlotDefinition, reveal: Reveal): View {
  const label = `${definition.title}. The list of cases has the same figures.`;
  const canvas = element('canvas', { role: 'img', ariaLabel: label });
  const tip = element('div', { className: 'tip', hidden: true });
  section.append(
    element('figure', { className: 'card' }, element('figcaption', {}, definition.title), canvas, tip),
  );

  let cases: readonly Case[] = [];
  let points: readonly Point[] = [];
  const redraw = (): void => {
    points = draw(canvas, definition, cases);
  };

  function nearest({ offsetX, offsetY }: MouseEvent): Case | undefined {
    let best: Case | undefined;
    let bestDistance = REACH_PIXELS;
    for (const { row, x, y } of points) {
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < bestDistance) [best, bestDistance] = [row, distance];
    }
    return best;
  }

  canvas.onpointermove = canvas.onpointerdown = (event: PointerEvent): void => {
    const row = nearest(event);
    tip.hidden = row === undefined;
    canvas.style.cursor = row === undefined || row.verdict === 'AC' ? '' : 'pointer';
    if (row === undefined) return;
    const { measure, format } = definition.up;
    tip.textContent = `${row.verdict} · ${row.name} · ${format(measure(row) ?? 0)} · ${row.solution.name}`;
  };

  canvas.onmouseleave = (): void => {
    tip.hidden = true;
  };
  canvas.onclick = (event: MouseEvent): void => {
    const row = nearest(event);
    if (row !== undefined && row.verdict !== 'AC') reveal(row);
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);

  return (shown: readonly Case[]): void => {
    cases = shown;
    redraw();
  };
}
