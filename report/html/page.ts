import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import type { BaselineChange, ErrorReport, Finding, Report } from '../../model/report.ts';
import { isRepositoryReport } from '../../model/report.ts';
import { formatDuration, formatSize } from '../../model/units.ts';
import { makeHeadline } from '../headline.ts';
import { type Markup, markup } from '../markup.ts';
import { CHANGE_LABELS, describeChange } from '../summary.ts';
import { badge, card } from './blocks.ts';
import { caseSections } from './cases.ts';
import { findingCards } from './findings.ts';
import { leadSection } from './lead.ts';
import { matrixSection, subtaskSection } from './matrix.ts';
import { mutantSections } from './mutants.ts';
import { allowBreaks } from './names.ts';
import { problemSection } from './problems.ts';
import { scoreSections } from './scores.ts';
import { stressSections } from './stress.ts';

const MOST_CHANGES = 1000;

function facts(report: Exclude<Report, ErrorReport>): Markup {
  const { seed, elapsedMs } = report;
  const { problem, limits } = isRepositoryReport(report) ? {} : report;
  const shard = 'shard' in report && report.shard;
  const suggestedMs = 'suggestedTimeLimitMs' in report && report.suggestedTimeLimitMs;
  // Each source of a library has its own limits.
  const sharedLimits = 'library' in report ? undefined : limits;
  const entries = Object.entries({
    Problem: problem,
    Cases: (report.job === 'test' || report.job === 'mutate') && report.caseCount,
    Runs: (report.job === 'stress' || report.job === 'mutate') && report.runs,
    'Time limit': sharedLimits && formatDuration(sharedLimits.cpuMs),
    'Suggested time limit': suggestedMs && formatDuration(suggestedMs),
    'Memory limit': sharedLimits && formatSize(sharedLimits.memoryBytes),
    Seed: seed,
    Shard: shard && `${shard.index}/${shard.count}`,
    Took: formatDuration(elapsedMs),
  });

  return markup`<dl>${entries.flatMap(([name, value]) => (value ? [markup`<div><dt>${name}</dt><dd>${value}</dd></div>`] : []))}</dl>`;
}

function changeSection(changes: readonly BaselineChange[]): Markup {
  if (changes.length === 0) return markup``;

  const worstFirst = changes.toSorted(
    (left, right) => Number(left.kind === 'fixed') - Number(right.kind === 'fixed'),
  );
  const rest = changes.length > MOST_CHANGES && markup`<li>And ${changes.length - MOST_CHANGES} more.</li>`;
  const items = worstFirst
    .slice(0, MOST_CHANGES)
    .map(
      (change) =>
        markup`<li>${badge(change.kind === 'fixed' ? 'good' : 'bad', CHANGE_LABELS[change.kind])} ${describeChange(change)}</li>`,
    );

  return markup`<section><h2>Since the baseline</h2><ul class="card changes" tabindex="0">${items}${rest}</ul></section>`;
}

function findingSection(findings: readonly Finding[]): Markup {
  return findings.length === 0
    ? markup``
    : markup`<section><h2>Findings</h2>${findingCards(findings)}</section>`;
}

function sections(report: Report): Markup {
  if (report.job === undefined)
    return card('What went wrong', markup`<p class="message">${report.error}</p>`);

  const notices = report.notices.map((notice) => markup`<p class="notice">${notice}</p>`);
  if (report.job === 'stress') return markup`${notices}${stressSections(report)}`;

  if (report.job === 'mutate') return markup`${notices}${mutantSections(report)}`;

  if (isRepositoryReport(report)) return markup`${notices}${problemSection(report)}`;

  const { solutions, limits } = report;
  const reasons =
    report.job === 'test' ? changeSection(report.changes ?? []) : findingSection(report.findings);
  return markup`${notices}${reasons}${matrixSection(report)}${scoreSections(report)}${subtaskSection(solutions)}${caseSections(solutions, limits)}`;
}

/** With a baseline, the first failure may be an old one, and the changes are the reason for the verdict. */
function lead(report: Report): Markup {
  return report.job === 'test' && report.changes === undefined ? leadSection(report.solutions) : markup``;
}

/** How much came from the cache is no part of the verdict, so it is set smaller. */
function heading(text: string): Markup {
  const [, verdict = text, reuse] = /^(.*); ([^;]* reused(?: \(\*\))?)$/.exec(text) ?? [];
  return markup`<span>${allowBreaks(verdict)}${reuse && markup` <small>${reuse}</small>`}</span>`;
}

function builtAsset(name: string): Markup {
  return { source: readFileSync(join(PACKAGE_FOLDER, 'dist', name), 'utf8') };
}

export function renderHtml(report: Report): string {
  const { tone, label, text } = makeHeadline(report);
  const script = builtAsset('report-page.js');
  const scriptHash = createHash('sha256').update(script.source).digest('base64');
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<link rel="icon" href="data:,"><title>${label}: ${text}</title><style>${builtAsset('report-style.css')}</style></head>
<body><header class="${tone}"><p class="job">judgekit ${report.job}</p>
<h1>${badge(tone, label)} ${heading(text)}</h1>${lead(report)}${report.job !== undefined && facts(report)}</header>
<main>${sections(report)}</main><script>${script}</script></body></html>
`.source;
}
