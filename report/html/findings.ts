import { displayPath } from '../../model/locations.ts';
import type { Finding } from '../../model/report.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import { type Markup, markup } from '../markup.ts';
import { badge, excerptBlock } from './failure.ts';

/** Errors come first. */
export function findingCards(findings: readonly Finding[]): Markup[] {
  return findings
    .toSorted((left, right) => Number(right.severity === 'error') - Number(left.severity === 'error'))
    .map(
      ({ severity, check, path, message, input }) =>
        markup`<details class="card" open><summary>${badge(severity === 'error' ? 'bad' : 'unsure', severity)} <b>${check}</b> <span>${path && displayPath(path)}</span></summary>
<div class="body"><p class="message">${message}</p>${input !== undefined && excerptBlock('Input', makeTextExcerpt(input))}</div></details>`,
    );
}
