import type { HostReport, ToolchainStatus } from '../../model/host.ts';
import { printable } from '../../model/printable.ts';
import { formatCount, formatSize } from '../../model/units.ts';
import { INDENT, paint, table } from './style.ts';

function yesOrNo(isSo: boolean): string {
  return isSo ? paint.green('yes') : paint.yellow('no');
}

function toolchainRows({
  language,
  extensions,
  executable,
  version,
  fault,
  advice,
}: ToolchainStatus): string[][] {
  const state = fault === null ? paint.green('found') : paint.yellow('missing');
  const detail = fault?.split('\n')[0] ?? [executable, version].filter(Boolean).join('  ');
  const row = [printable(language), state, printable(extensions.join(' ')), printable(detail)];
  return advice === null ? [row] : [row, ['', '', '', advice]];
}

export function renderHost({
  version,
  node,
  platform,
  cores,
  launcher,
  cache,
  languageFile,
  toolchains,
}: HostReport): string {
  const section = (title: string, lines: readonly string[]): string[] => [
    '',
    paint.bold(title),
    ...lines.map((line) => INDENT + line),
  ];

  return [
    `judgekit ${version} on Node ${node}, ${platform}, ${formatCount(cores, 'core')}`,
    ...section('Languages', [
      ...table(toolchains.flatMap(toolchainRows)),
      `Change or add one in ${printable(languageFile)}`,
    ]),
    ...section(`Launcher: ${launcher.name}`, [
      ...table([
        ['Measures CPU time', yesOrNo(launcher.measuresCpuTime)],
        ['Measures memory', yesOrNo(launcher.measuresMemory)],
        ['Confines programs', yesOrNo(launcher.confines)],
      ]),
      ...launcher.shortfalls,
    ]),
    ...section('Cache', [
      `${printable(cache.folder)} holds ${formatSize(cache.sizeBytes)} of at most ${formatSize(cache.limitBytes)}`,
      ...(cache.isWritable
        ? []
        : ['It cannot be written, so nothing new is kept. Set XDG_CACHE_HOME to another folder.']),
    ]),
    '',
  ].join('\n');
}
