import { MACHINES } from '../inspect/catalogue.js';
import { chartOf, sendsOf } from '../inspect/chart.js';
import { layOut } from './diagram/layout.js';
import { drawSvg } from './diagram/svg.js';
import { protocolReference } from './reference/page.js';

export const DIAGRAM_FOLDER = 'docs/machines/';

/** The text of each generated file, by its path in the project. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map([['docs/protocol.md', await protocolReference()]]);
  for (const machine of MACHINES) {
    const layout = await layOut(chartOf(machine), Object.keys(sendsOf(machine)));
    files.set(`${DIAGRAM_FOLDER}${machine.id}.svg`, drawSvg(layout));
  }
  return files;
}
