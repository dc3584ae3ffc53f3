import { readFileSync } from 'node:fs';
import { MACHINES } from '../inspect/catalogue.js';
import { chartOf, sendsOf } from '../inspect/chart.js';
import { withCaseList } from './case-list.js';
import { layOut } from './diagram/layout.js';
import { drawSvg } from './diagram/svg.js';
import { protocolReference } from './reference/page.js';
import { PROJECT_ROOT } from './sources.js';

export const DIAGRAM_FOLDER = 'docs/machines/';
const CHECKER_PAGE = 'docs/checking.md';

/** The text of each generated file, by its path in the project. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map([
    ['docs/protocol.md', await protocolReference()],
    [CHECKER_PAGE, withCaseList(readFileSync(new URL(CHECKER_PAGE, PROJECT_ROOT), 'utf8'))],
  ]);
  for (const machine of MACHINES) {
    const layout = await layOut(chartOf(machine), Object.keys(sendsOf(machine)));
    files.set(`${DIAGRAM_FOLDER}${machine.id}.svg`, drawSvg(layout));
  }
  return files;
}
