import { fingerprintSettings } from '../../cache/fingerprint.ts';
import { findReach, narrowReach, type Reach } from '../../judge/reach.ts';
import type { Solution } from '../../judge/solution.ts';
import type { Audit } from './audit.ts';
import { type Check, openCheck, recordCheck, replayCheck } from './reuse.ts';

/** A hunt draws from the recipes, or from a description that it infers from the cases. */
function describeHunt({ judge, options, isReferenceWrong }: Audit, solutions: readonly Solution[]): Check {
  const { problem, seed, limits } = judge;
  const cases = problem.groups.flatMap((group) => group.cases);
  const groups = problem.groups.map(({ name, isDefault, generated }) => [
    name,
    isDefault,
    generated && [generated.count, generated.isVaried, generated.recipes.length],
  ]);
  const { runs, ignoreGuarantees } = options;

  return {
    name: 'hunt',
    cases,
    basis: (fingerprints) => [
      fingerprintSettings(
        seed,
        limits,
        runs,
        ignoreGuarantees,
        options.groups,
        options.cases,
        isReferenceWrong,
      ),
      fingerprintSettings(groups, problem.policies, problem.scoring),
      fingerprints.validation(cases),
      fingerprints.copies(cases),
      fingerprints.answering(),
      fingerprints.judging(),
      ...problem.groups
        .flatMap(({ generated }) => generated?.recipes ?? [])
        .map((one) => fingerprints.recipe(one)),
      ...solutions.map((solution) => solution.fingerprint()),
    ],
  };
}

/** Hands `hunt` only those solutions that have not yet come through the same hunt with no finding. */
export async function huntUntried(
  audit: Audit,
  solutions: readonly Solution[],
  hunt: (audit: Audit, untried: readonly Solution[]) => Promise<void>,
): Promise<void> {
  // With --ignore-guarantees the solutions are also compared with each other, so they share one result.
  const teams = audit.options.ignoreGuarantees ? [solutions] : solutions.map((solution) => [solution]);
  const opened = await Promise.all(
    teams.map(async (team) => ({
      team,
      shelf: await openCheck<void>(audit.judge, describeHunt(audit, team)),
    })),
  );
  const untried = opened.filter(({ shelf }) => replayCheck(audit, shelf) === undefined);
  if (untried.length === 0) return;

  const hunted = untried.flatMap(({ team }) => team);
  const reaches = new Map<Solution, Reach>();
  for (const solution of hunted) {
    solution.onAttempt = (run): void => {
      reaches.set(solution, narrowReach(reaches.get(solution) ?? 'anywhere', findReach(run)));
    };
  }
  const { outcome, reach } = await recordCheck(audit, (recorded) => hunt(recorded, hunted));
  for (const solution of hunted) solution.onAttempt = null;

  // A hunt ends at its first finding, and so has not tried the other solutions in full.
  if (outcome.findings.length > 0) return;
  for (const { team, shelf } of untried) {
    const own = team.map((one) =>
      one.fastStartRecord.hasDisagreed ? 'never' : (reaches.get(one) ?? 'anywhere'),
    );
    shelf.keep(outcome, own.reduce(narrowReach, reach));
  }
}
