import { join } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';
import { PACKAGE_FOLDER } from '../model/locations.ts';

export const REPORT_SCHEMA_PATH: string = join(PACKAGE_FOLDER, 'report/stored-report.schema.json');

/** The JSON Schema that a stored report is checked against, made from the reports' types. */
export function makeReportSchema(): object {
  return createGenerator({
    path: join(PACKAGE_FOLDER, 'report/stored-report.ts'),
    type: '*',
    // A later version may add fields to a report without changing its `schema` number.
    additionalProperties: true,
    skipTypeCheck: true,
  }).createSchema('*');
}
