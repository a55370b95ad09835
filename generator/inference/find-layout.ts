import { listFieldSlots, MOST_STEPS, PLAIN_COUNT, type Step } from './layout.ts';
import { listMoves, type Progress } from './moves.ts';
import type { Tokens } from './tokens.ts';
import { type QueryKinds, Walk } from './walk.ts';

interface Candidate extends Progress {
  readonly cost: number;
}

const MOST_CANDIDATES = 400;
const MOST_ROWS_READ = 20_000_000;
/** How many candidates that end at the same lines are followed further. */
const MOST_ALIKE = 12;
const TESTS_COST = 1;

/** Reads the steps after the first line as one test of several, for each number of that line that could count them. */
function listTestLayouts([head, ...steps]: readonly Step[]): Step[][] {
  if (head?.kind !== 'row' || head.rest !== null || steps.length < 2) return [];
  return listFieldSlots(head).map((slot) => [
    head,
    { kind: 'tests', count: { ...PLAIN_COUNT, slots: [slot] }, steps },
  ]);
}

/** The cheapest layout that all the inputs have, or null if none is found. It reads them side by side, a step at a time. */
export function findLayout(inputs: readonly Tokens[]): readonly Step[] | null {
  const queue: Candidate[] = [
    { steps: [], walks: inputs.map((tokens) => new Walk(tokens, new Map())), cost: 0 },
  ];
  const visits = new Map<string, number>();
  let best: { steps: readonly Step[]; cost: number } | null = null;
  let rowsRead = 0;

  const follow = (from: readonly Walk[], read: (walk: Walk) => boolean): Walk[] | null => {
    const kinds: QueryKinds = new Map();
    const walks: Walk[] = [];
    for (const origin of from) {
      const walk = origin.fork(kinds);
      const fits = read(walk);
      rowsRead += walk.position - origin.position;
      if (!fits) return null;
      walks.push(walk);
    }
    return walks;
  };
  const starts = (queue[0] as Candidate).walks;

  for (let tried = 0; tried < MOST_CANDIDATES && rowsRead < MOST_ROWS_READ; ) {
    const candidate = queue.sort((left, right) => right.cost - left.cost).pop();
    if (candidate === undefined || (best !== null && candidate.cost >= best.cost)) break;

    const place = candidate.walks.map(({ position }) => position).join();
    visits.set(place, (visits.get(place) ?? 0) + 1);
    if ((visits.get(place) as number) > MOST_ALIKE || candidate.steps.length === MOST_STEPS) continue;
    tried++;

    for (const move of listMoves(candidate)) {
      const cost = candidate.cost + move.cost;
      if (best !== null && cost >= best.cost) continue;
      const walks = follow(candidate.walks, (walk) => walk.read(move.step));
      if (walks === null) continue;

      const steps = [...candidate.steps, move.step];
      if (walks.every(({ isAtEnd }) => isAtEnd)) {
        best = { steps, cost };
        continue;
      }

      queue.push({ steps, walks, cost });
      if (best !== null && cost + TESTS_COST >= best.cost) continue;
      const tests = listTestLayouts(steps).find(
        (layout) => follow(starts, (walk) => walk.readAll(layout)) !== null,
      );
      if (tests !== undefined) best = { steps: tests, cost: cost + TESTS_COST };
    }
  }
  return best?.steps ?? null;
}
