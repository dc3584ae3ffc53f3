// Rewrites the list of cases in docs/checking.md: node dist/tools/checking-doc.js
import { readFileSync, writeFileSync } from 'node:fs';
import { withCaseList } from '../check/report/formats.js';

const PAGE = new URL('../../docs/checking.md', import.meta.url);

writeFileSync(PAGE, withCaseList(readFileSync(PAGE, 'utf8')));
