import { writeFileSync } from 'node:fs';
import { problemJsonSchema } from '../problem/formats/judgekit/schema.ts';
import { makeReportSchema, REPORT_SCHEMA_PATH } from './report-schema.ts';

writeFileSync('judgekit.schema.json', `${JSON.stringify(problemJsonSchema(), null, 2)}\n`);
writeFileSync(REPORT_SCHEMA_PATH, `${JSON.stringify(makeReportSchema())}\n`);
