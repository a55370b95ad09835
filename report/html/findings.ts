import { displayPath } from '../../model/locations.ts';
import type { Finding } from '../../model/report.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import { type Markup, markup } from '../markup.ts';
import { badge, commandBlock, inputBlock } from './blocks.ts';

/** A message may end in a command, which gets a box of its own so that it can be copied. */
const REPLAY_LINE = /\nRun it again: (.*)$/;

function findingCard({ severity, check, path, message, input }: Finding): Markup {
  const [words, command] = message.split(REPLAY_LINE);
  return markup`<details class="card" open><summary>${badge(severity === 'error' ? 'bad' : 'unsure', severity)} <b>${check}</b> <span>${path && displayPath(path)}</span></summary>
<div class="body"><p class="message">${words}</p>${input !== undefined && inputBlock(makeTextExcerpt(input))}${command && commandBlock(command)}</div></details>`;
}

/** Errors come first. */
export function findingCards(findings: readonly Finding[]): Markup[] {
  return findings
    .toSorted((left, right) => Number(right.severity === 'error') - Number(left.severity === 'error'))
    .map(findingCard);
}
