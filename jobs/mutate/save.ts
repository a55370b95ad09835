import { join, resolve } from 'node:path';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { resolveFolderLinks, resolveLinks } from '../../languages/paths.ts';
import { readContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import type { MutateOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import { saveCase } from '../../search/save.ts';
import { needsReference } from '../../testdata/solve.ts';
import { chooseSaveFolder } from '../save-folder.ts';
import type { Probe } from './probes.ts';
import type { Prover } from './prover.ts';
import type { InputSpace } from './targets.ts';
import type { ProvenHole, Trial } from './trial.ts';

export type FindFolder = (space: InputSpace) => string;

/** Where `--save` puts the cases of each space; null without it. A place that must not be written is refused. */
export function planSaving(problem: Problem, options: MutateOptions): FindFolder | null {
  const folder = chooseSaveFolder(problem, options);
  if (folder === null) return null;

  const paths = [resolve(folder), resolveFolderLinks(resolve(folder))];
  const owners = [problem.folder, resolveLinks(problem.folder)];
  if (problem.saveFolder === null && paths.some((path) => owners.some((owner) => isWithin(path, owner))))
    throw new UserError(
      `--save ${folder}: this is inside ${problem.name}, which is never written to.`,
      'Name a folder outside it, and copy the cases in as its format asks.',
    );

  return ({ target, group }) => (target.subtask === null ? folder : join(folder, group));
}

/** A case of any subtask is one of the whole problem too. */
function isPlacedFor({ space }: Probe, { probe }: ProvenHole): boolean {
  return probe.space.target === space.target || probe.space.target.subtask === null;
}

/** Saves few cases that together close every hole: each time, the one that closes most of those left. */
export async function saveCover(
  judge: ProblemJudge,
  prover: Prover,
  trials: readonly Trial[],
  findFolder: FindFolder,
): Promise<void> {
  const open = new Set(trials.flatMap(({ holes }) => holes));
  const closedBy = new Map([...open].map(({ probe }) => [probe, new Set<ProvenHole>()]));
  await judge.machine.pool.each(trials, async (trial, slot): Promise<void> => {
    for (const hole of trial.holes) {
      for (const [probe, closed] of closedBy) {
        const closes =
          probe === hole.probe ||
          (isPlacedFor(probe, hole) &&
            (await prover.seemsWrong(slot, trial, probe)) &&
            (await prover.failTwice(slot, trial, probe)) !== null);
        if (closes) closed.add(hole);
      }
    }
    trial.rest();
  });

  while (open.size > 0) {
    const [{ data, space }, closed] = [...closedBy]
      .map(([probe, holes]) => [probe, [...holes].filter((hole) => open.has(hole))] as const)
      .reduce((best, other) => (other[1].length > best[1].length ? other : best));

    const answer = needsReference(judge.tools, data.settings) ? readContent(data.answer) : 'not-needed';
    const stem = `${judge.problem.savePrefix ?? ''}mutant`;
    const path = saveCase(findFolder(space), stem, readContent(data.input), answer);
    judge.emit({ type: 'case-saved', path });
    for (const hole of closed) {
      hole.savedPath = displayPath(path);
      open.delete(hole);
    }
  }
}
