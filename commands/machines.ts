import { required } from '../game/result.js';
import { MACHINES } from '../inspect/catalogue.js';
import { definitionOf } from '../inspect/definition.js';
import { EARLIER_NAMES } from '../machines/compat/names.js';
import { align } from '../render/table.js';
import { EXIT, parseArguments, parseChoice, refuseExtra } from './shared/arguments.js';

const USAGE = `\
Usage:
  battleship machines          list the statecharts
  battleship machines <name>   print one as JSON, as for Stately's editor`;

function answer(args: string[]): string {
  const { positionals } = parseArguments(args, {}, () => USAGE);
  const [name, ...extra] = positionals;
  refuseExtra(extra);
  const names = MACHINES.map(({ id }) => id);
  if (name === undefined) {
    const rows = [
      ...MACHINES.map(({ id, root }) => [id, required(root.description)]),
      ...Array.from(EARLIER_NAMES, ([earlier, id]) => [earlier, `An earlier name for ${id}.`]),
    ];
    return align(rows).join('\n');
  }
  const id = EARLIER_NAMES.get(name.toLowerCase()) ?? parseChoice('The machine', name, names);
  const chosen = names.indexOf(id);
  return definitionOf(required(MACHINES[chosen]), 2);
}

/** Lists the statecharts, or prints one. */
export function run(args: string[]): Promise<number> {
  console.log(answer(args));
  return Promise.resolve(EXIT.ok);
}
