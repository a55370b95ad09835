import { writeHydro } from '../formats/hydro/write.ts';
import { writeKattis } from '../formats/kattis/write.ts';
import { writeOj } from '../formats/oj/write.ts';
import type { ExportDestination, ExportFormat, ExportSource, Written } from './source.ts';

export interface ExportWriter {
  write(source: ExportSource, destination: ExportDestination): Written;
  /** Whether the format holds input validators. They are built and gathered only if it does. */
  readonly takesValidators: boolean;
  readonly takesInvalidInputs?: true;
  readonly takesGraders: boolean;
  /** The known solutions that the format holds. Only those are built and gathered. */
  readonly takesSolutions: 'all' | 'accepted' | 'none';
}

export const EXPORT_FORMATS: Readonly<Record<ExportFormat, ExportWriter>> = {
  kattis: { write: writeKattis, takesValidators: true, takesGraders: true, takesSolutions: 'all' },
  'kattis-2025-09': {
    write: writeKattis,
    takesValidators: true,
    takesInvalidInputs: true,
    takesGraders: true,
    takesSolutions: 'all',
  },
  hydro: { write: writeHydro, takesValidators: false, takesGraders: false, takesSolutions: 'accepted' },
  oj: { write: writeOj, takesValidators: false, takesGraders: false, takesSolutions: 'none' },
};
