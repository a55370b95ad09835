// The checks of a problem's own programs, each with all that its outcome depends on.
import { fingerprintContents, fingerprintSettings } from '../../cache/fingerprint.ts';
import type { TestCase } from '../../model/problem.ts';
import type { Audit } from './audit.ts';
import { type InspectedCase, inspectCases } from './cases.ts';
import { checkLeniency } from './checker.ts';
import { runCheckerTests } from './checker-tests.ts';
import { findConstantOutputs } from './constant-output.ts';
import type { Usable } from './programs.ts';
import { type Check, reuseCheck } from './reuse.ts';
import { checkStability } from './stability.ts';
import { findStaleData } from './stale-data.ts';
import { findUnreachedValidatorBounds } from './validator-bounds.ts';
import { runValidatorTests } from './validator-tests.ts';

export interface Inspection {
  readonly inspected: InspectedCase[];
  /** When the last case was made. Null where an earlier run's inspection stands, so that none was. */
  readonly madeAtMs: number | null;
}

export async function inspectOnce(audit: Audit, { cases, canJudge }: Usable): Promise<Inspection> {
  const { answerRecord } = audit.judge.tools;
  const check: Check = {
    name: 'inspection',
    cases,
    basis: (fingerprints) => [
      fingerprintSettings(canJudge),
      fingerprints.validation(cases),
      fingerprints.answering(),
    ],
  };

  let madeAtMs: number | null = null;
  const { rows, hasPrinted } = await reuseCheck(audit, check, async (recorded) => {
    const inspected = await inspectCases(recorded, cases, canJudge);
    madeAtMs = Date.now();
    const places = new Map(cases.map((testCase, place) => [testCase, place]));
    return {
      rows: inspected.map(({ testCase, ...facts }) => ({ place: places.get(testCase) ?? 0, ...facts })),
      hasPrinted: answerRecord.hasPrinted,
    };
  });

  if (hasPrinted) answerRecord.notePrinted();
  const inspected = rows.map(({ place, ...facts }) => ({ testCase: cases[place] as TestCase, ...facts }));
  return { inspected, madeAtMs };
}

export async function testValidatorsOnce(audit: Audit): Promise<void> {
  const cases = audit.judge.problem.validatorTests;
  if (cases.length === 0) return;

  const duties = fingerprintSettings(cases.map(({ isValid }) => isValid));
  await reuseCheck(
    audit,
    { name: 'validator tests', cases, basis: (fingerprints) => [duties, fingerprints.validation(cases)] },
    runValidatorTests,
  );
}

export async function testCheckerOnce(audit: Audit): Promise<void> {
  const { problem, machine } = audit.judge;
  const cases = problem.checkerTests;
  if (cases.length === 0) return;

  const duties = fingerprintSettings(cases.map(({ expected }) => expected));
  const outputs = cases.map(({ output }) => output);
  await reuseCheck(
    audit,
    { name: 'checker tests', cases, basis: () => [duties, fingerprintContents(machine.cache, outputs)] },
    runCheckerTests,
  );
}

export function checkCopiesOnce(audit: Audit, allCases: readonly TestCase[]): Promise<void> {
  const cases = allCases.filter(({ copies }) => copies !== undefined);
  if (cases.length === 0) return findStaleData(audit, cases);

  const known = fingerprintSettings(audit.judge.problem.staleFiles);
  return reuseCheck(
    audit,
    { name: 'copies', cases, basis: (fingerprints) => [known, fingerprints.copies(cases)] },
    (recorded) => findStaleData(recorded, cases),
  );
}

export function checkValidatorBoundsOnce(audit: Audit, cases: readonly TestCase[]): Promise<void> {
  return reuseCheck(
    audit,
    { name: 'validator bounds', cases, basis: (fingerprints) => [fingerprints.validation(cases)] },
    async ({ judge, note }) => note(await findUnreachedValidatorBounds(judge, cases)),
  );
}

export function checkLeniencyOnce(audit: Audit, cases: readonly TestCase[]): Promise<boolean> {
  const { problem, limits } = audit.judge;
  // An interactor is tried against a program, which runs under the limits.
  const rules = fingerprintSettings(problem.judging.interactor && limits);
  return reuseCheck(audit, { name: 'leniency', cases, basis: () => [rules] }, (recorded) =>
    checkLeniency(recorded, cases),
  );
}

export function checkConstantsOnce(audit: Audit, inspected: readonly InspectedCase[]): Promise<void> {
  const cases = inspected.map(({ testCase }) => testCase);
  return reuseCheck(audit, { name: 'constant outputs', cases }, async ({ judge, note }) =>
    note(await findConstantOutputs(judge, inspected)),
  );
}

export function checkStabilityOnce(audit: Audit, { inspected, madeAtMs }: Inspection): Promise<void> {
  const cases = inspected.map(({ testCase }) => testCase);
  // The cases that the reference answers depend on it already.
  const mayRunReference =
    audit.judge.problem.policies.referenceDecides || cases.some(({ origin }) => origin.kind === 'scripted');
  return reuseCheck(
    audit,
    {
      name: 'stability',
      cases,
      basis: (fingerprints) => (mayRunReference ? [fingerprints.answering()] : []),
    },
    (recorded) => checkStability(recorded, cases, madeAtMs),
  );
}
