import type { Report } from '../model/report.ts';
import { type CiSuite, type CiTest, listCiSuites } from './ci-tests.ts';
import { type Markup, markup } from './markup.ts';
import { listScoreFields } from './scores/fields.ts';
import { firstLine } from './summary.ts';

function seconds(timeMs: number): string {
  return (timeMs / 1000).toFixed(3);
}

function testCase({ name, status, kind, text, timeMs = 0 }: CiTest, className: string): Markup {
  const opening = markup`    <testcase name="${name}" classname="${className}" time="${seconds(timeMs)}"`;
  if (status === 'passed') return markup`${opening}/>\n`;
  const message = firstLine(text) || kind;
  const element = { failed: 'failure', error: 'error', tolerated: 'skipped' }[status];
  const type = status !== 'tolerated' && markup` type="${kind}"`;
  return markup`${opening}>\n      <${element}${type} message="${message}">${text}</${element}>\n    </testcase>\n`;
}

function testSuite({ name, tests, notices: own = [] }: CiSuite, id: number, report: Report): Markup {
  const count = (wanted: CiTest['status']): number => tests.filter(({ status }) => status === wanted).length;
  const time = seconds(tests.reduce((sum, { timeMs = 0 }) => sum + timeMs, 0));
  const timestamp = new Date().toISOString().slice(0, 19);
  const { seed = '', notices = [] } = report.job === undefined ? {} : report;
  const problem = 'problem' in report ? report.problem : 'judgekit';
  const properties = [...listScoreFields(report, name)].map(
    ([key, value]) => markup`<property name="${key}" value="${value}"/>`,
  );

  return markup`  <testsuite name="${name}" package="${problem}" id="${id}" tests="${tests.length}" failures="${count('failed')}" errors="${count('error')}" skipped="${count('tolerated')}" time="${time}" timestamp="${timestamp}" hostname="localhost">
    <properties><property name="seed" value="${seed}"/>${properties}</properties>
${tests.map((test) => testCase(test, name))}    <system-out>${[...notices, ...own].join('\n')}</system-out>
    <system-err/>
  </testsuite>\n`;
}

/** The root has no totals, so that the XML fits both Jenkins's junit-10 schema and Ant's stricter one. */
export function renderJunit(report: Report): string {
  const suites = listCiSuites(report).map((suite, id) => testSuite(suite, id, report));
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites}</testsuites>\n`.source;
}
