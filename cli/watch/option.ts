import { option } from '../../model/option-table.ts';

export const WATCH_OPTION = option(
  'switch',
  '--watch',
  'Running',
  'Run again whenever a program or a case changes',
);
