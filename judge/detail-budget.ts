import { MEBIBYTE } from '../model/limits.ts';
import type { CaseResult } from '../model/result.ts';

const STDERR_CHARACTERS = 16 * MEBIBYTE;
const STDERR_LEFT_OUT = '[left out: the cases before it printed over 16 MB]';

/**
 * Keeps one solution's results bounded. Unchecked outputs have their own count, so that they crowd out no failure.
 * In up to `groupCount` groups, the first failure keeps its detail even when the count is used up.
 */
export class DetailBudget {
  readonly #detailsLeft: { failed: number; unchecked: number };
  readonly #detailedGroups = new Set<string>();
  #stderrCharactersLeft = STDERR_CHARACTERS;

  /** With `keepsStderr`, a result that loses its detail keeps its stderr. */
  constructor(
    detailCount: number,
    private readonly groupCount: number,
    private readonly keepsStderr = false,
  ) {
    this.#detailsLeft = { failed: detailCount, unchecked: detailCount };
  }

  hasRoomFor({ verdict, group }: CaseResult): boolean {
    if (verdict === 'RAN') return this.#detailsLeft.unchecked > 0;
    const groups = this.#detailedGroups;
    return this.#detailsLeft.failed > 0 || (!groups.has(group) && groups.size < this.groupCount);
  }

  /** The result, less what there is no room for. Call it in the order of the cases. */
  charge(result: CaseResult): CaseResult {
    const { verdict, group, detail, stderr } = result;
    if (detail !== undefined && !this.hasRoomFor(result)) {
      const isStderrKept = this.keepsStderr && detail.stderr !== '';
      return this.charge({ ...result, detail: undefined, ...(isStderrKept && { stderr: detail.stderr }) });
    }
    if (detail !== undefined) {
      this.#detailsLeft[verdict === 'RAN' ? 'unchecked' : 'failed'] -= 1;
      if (verdict !== 'RAN') this.#detailedGroups.add(group);
    }
    if (stderr === undefined) return result;

    this.#stderrCharactersLeft -= stderr.length;
    return this.#stderrCharactersLeft >= 0 ? result : { ...result, stderr: STDERR_LEFT_OUT };
  }
}
