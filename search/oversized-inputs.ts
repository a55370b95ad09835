import { FULL_REACH, type Reach } from '../generator/search/schedule.ts';
import { formatCount, formatDuration } from '../model/units.ts';
import { isSlowReference } from './examiner.ts';
import type { HuntFault } from './fault.ts';

/** The inputs that a search dropped as too large for its reference, and the bounds that later ones keep to. */
export class OversizedInputs {
  /** The reference's failure on each. */
  readonly faults: HuntFault[] = [];
  ceiling: Reach = FULL_REACH;

  get count(): number {
    return this.faults.length;
  }

  listNotices(referenceMs: number): string[] {
    const { size, value } = this.ceiling;
    const limits = [
      ...(size < FULL_REACH.size ? [`sizes within ${size} of their least`] : []),
      ...(value === null ? [] : [`numbers within ${value} of their smallest`]),
    ];
    const result = limits.length > 0 ? `the search kept ${limits.join(' and ')}` : 'they were left out';

    const failures = this.faults.filter(({ fault }) => !isSlowReference(fault));
    const timeoutCount = this.count - failures.length;
    const [cause] = failures.at(-1)?.fault.message.split('\n') ?? [];
    return [
      timeoutCount > 0 &&
        `The reference needed more than ${formatDuration(referenceMs)} on ${formatCount(timeoutCount, 'input')}, so ${result}.`,
      failures.length > 0 &&
        `The reference failed on ${formatCount(failures.length, 'large input')}, so ${result}. ${cause}`,
    ].filter((notice) => notice !== false);
  }
}
