import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import type { BaselineChange, ErrorReport, Finding, Report, StressReport } from '../../model/report.ts';
import { isRepositoryReport } from '../../model/report.ts';
import { formatDuration, formatSize } from '../../model/units.ts';
import { counterexampleNotes } from '../counterexample.ts';
import { makeTextExcerpt, toFailureDetail } from '../excerpt.ts';
import { makeHeadline } from '../headline.ts';
import { type Markup, markup } from '../markup.ts';
import { slowestNotes } from '../slowest.ts';
import { CHANGE_LABELS, describeChange } from '../summary.ts';
import { caseSections } from './cases.ts';
import { badge, excerptBlock, failureBody, textBlock } from './failure.ts';
import { findingCards } from './findings.ts';
import { matrixSection, subtaskSection } from './matrix.ts';
import { mutantSections } from './mutants.ts';
import { problemSection } from './problems.ts';
import { scoreSections } from './scores.ts';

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
    Suggested: suggestedMs && formatDuration(suggestedMs),
    'Memory limit': sharedLimits && formatSize(sharedLimits.memoryBytes),
    Seed: seed,
    Shard: shard && `${shard.index}/${shard.count}`,
    Took: formatDuration(elapsedMs),
  });

  return markup`<dl>${entries.flatMap(([name, value]) => (value ? [markup`<div><dt>${name}</dt><dd>${value}</dd></div>`] : []))}</dl>`;
}

function card(title: string, body: Markup): Markup {
  return markup`<section><h2>${title}</h2><div class="card"><div class="body">${body}</div></div></section>`;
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

function stressSection({ counterexample, compileError }: StressReport): Markup {
  if (compileError !== undefined) return card('Failure', textBlock('Compiler', compileError));
  if (counterexample === null) return markup``;
  const notes = counterexampleNotes(counterexample).join('\n');
  const body = failureBody(counterexample, toFailureDetail(counterexample));
  return card('Counterexample', markup`${body}<p class="message">${notes}</p>`);
}

function slowestSection(report: StressReport): Markup {
  const { slowest, counterexample } = report;
  if (slowest === undefined) return markup``;
  const input = counterexample === null && excerptBlock('Input', makeTextExcerpt(slowest.input));
  return card('Slowest input', markup`<p class="message">${slowestNotes(report).join('\n')}</p>${input}`);
}

function sections(report: Report): Markup {
  if (report.job === undefined)
    return card('What went wrong', markup`<p class="message">${report.error}</p>`);

  const notices = report.notices.map((notice) => markup`<p class="notice">${notice}</p>`);
  if (report.job === 'stress') return markup`${notices}${stressSection(report)}${slowestSection(report)}`;

  if (report.job === 'mutate') return markup`${notices}${mutantSections(report)}`;

  if (isRepositoryReport(report)) return markup`${notices}${problemSection(report)}`;

  const { solutions, limits } = report;
  const lead = report.job === 'test' ? changeSection(report.changes ?? []) : findingSection(report.findings);
  return markup`${notices}${lead}${matrixSection(solutions)}${scoreSections(report)}${subtaskSection(solutions)}${caseSections(solutions, limits)}`;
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
<body><header class="${tone}"><p class="command">judgekit ${report.job}</p>
<h1>${badge(tone, label)} <span>${text}</span></h1>${report.job !== undefined && facts(report)}</header>
<main>${sections(report)}</main><script>${script}</script></body></html>
`.source;
}
