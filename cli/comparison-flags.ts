import type { Argv } from 'yargs';
import { COMPARISON_MODES, type ComparisonMode, type ComparisonSettings } from '../model/comparison.ts';

export interface ComparisonFlags {
  readonly mode?: ComparisonMode | undefined;
  readonly tolerance?: string | undefined;
  readonly 'absolute-tolerance'?: string | undefined;
  readonly 'relative-tolerance'?: string | undefined;
  readonly 'ignore-case'?: boolean | undefined;
}

const group = 'Comparison:';

/** A flag that is given twice takes its last value. */
function last<Value>(value: Value | Value[]): Value {
  return Array.isArray(value) ? (value.at(-1) as Value) : value;
}

export function withComparisonFlags<Flags>(parser: Argv<Flags>): Argv<Flags & ComparisonFlags> {
  const valued = { group, type: 'string', requiresArg: true, coerce: last<string> } as const;
  return parser.options({
    mode: {
      ...valued,
      choices: COMPARISON_MODES,
      coerce: last<ComparisonMode>,
      describe: 'What must be equal (default: lines, or tokens with a tolerance)',
    },
    tolerance: { ...valued, alias: 'e', describe: 'Absolute or relative error allowed, such as 1e-6' },
    'absolute-tolerance': { ...valued, describe: 'Absolute error allowed' },
    'relative-tolerance': { ...valued, describe: 'Relative error allowed' },
    'ignore-case': { group, type: 'boolean', describe: 'Treat A to Z as a to z' },
  }) as Argv<Flags & ComparisonFlags>;
}

/** Only what the flags say, so that it can be laid over a problem's settings. */
export function comparisonSettingsOf(flags: ComparisonFlags): ComparisonSettings | undefined {
  const absolute = flags['absolute-tolerance'] ?? flags.tolerance;
  const relative = flags['relative-tolerance'] ?? flags.tolerance;
  const tolerance = {
    ...(absolute !== undefined && { absolute }),
    ...(relative !== undefined && { relative }),
  };
  const settings: ComparisonSettings = {
    ...(flags.mode !== undefined && { mode: flags.mode }),
    ...(Object.keys(tolerance).length > 0 && { tolerance }),
    ...(flags['ignore-case'] !== undefined && { ignoreCase: flags['ignore-case'] }),
  };
  return Object.keys(settings).length > 0 ? settings : undefined;
}
