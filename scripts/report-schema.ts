import { join } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';
import { PACKAGE_FOLDER } from '../model/locations.ts';

export const REPORT_SCHEMA_PATH: string = join(PACKAGE_FOLDER, 'report/stored-report.schema.json');

/** The JSON Schema that a stored report is checked against, made from the reports' types. */
export function makeReportSchema(): object {
  const schema = createGenerator({
    path: join(PACKAGE_FOLDER, 'report/stored-report.ts'),
    // A later version may add fields to a report without changing its `schema` number.
    additionalProperties: true,
    skipTypeCheck: true,
  }).createSchema('StoredReport');

  // The types' comments are left out, so that editing one does not change the schema.
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === 'description' && typeof value === 'string' ? undefined : value,
  );
}
