import { formatCount } from '../../model/units.ts';
import { isLiveTerminal, measureWidth, paint } from './style.ts';

/** For a blank line, the line that says we are watching, and the cursor. */
const WAITING_ROWS = 3;
const TAB_COLUMNS = 8;

/** The part of a terminal that a watched run's result may fill. */
export interface Screen {
  readonly rowCount: number;
  readonly columnCount: number;
}

/** Null for a pipe, a file, or a terminal that tells no size. */
export function measureScreen(stream: NodeJS.WriteStream): Screen | null {
  const { rows, columns } = stream;
  if (!isLiveTerminal(stream) || !rows || !columns) return null;
  return { rowCount: Math.max(1, rows - WAITING_ROWS), columnCount: columns };
}

/** How many rows these lines take once the terminal has wrapped them. A tab counts as its widest. */
export function countRows(lines: readonly string[], { columnCount }: Screen): number {
  return lines
    .flatMap((line) => line.replaceAll('\t', ' '.repeat(TAB_COLUMNS)).split('\n'))
    .reduce((count, line) => count + Math.max(1, Math.ceil(measureWidth(line) / columnCount)), 0);
}

/** Keeps the last line, which is the verdict, and as many of the first lines as fit with it. */
export function cutToScreen(lines: readonly string[], screen: Screen): string[] {
  if (countRows(lines, screen) <= screen.rowCount) return [...lines];

  const last = lines.slice(-1);
  const kept: string[] = [];
  let freeRowCount = screen.rowCount - countRows(last, screen) - 1;
  for (const line of lines) {
    freeRowCount -= countRows([line], screen);
    if (freeRowCount < 0) break;
    kept.push(line);
  }
  return [...kept, paint.dim(`… ${formatCount(lines.length - kept.length - 1, 'more line')}`), ...last];
}
