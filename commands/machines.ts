import { required } from '../game/result.js';
import { MACHINES } from '../inspect/catalogue.js';
import { definitionOf } from '../inspect/definition.js';
import { EXIT, parseArguments, parseChoice, refuseExtra } from './arguments.js';

const USAGE = `\
Usage:
  battleship machines          list the statecharts
  battleship machines <name>   print one as JSON, for Stately's editor and other tools`;

function answer(args: string[]): string {
  const { positionals } = parseArguments(args, {}, () => USAGE);
  const [name, ...extra] = positionals;
  refuseExtra(extra);
  const names = MACHINES.map(({ id }) => id);
  if (name === undefined) {
    const width = Math.max(...names.map((id) => id.length)) + 2;
    return MACHINES.map(({ id, root }) => id.padEnd(width) + required(root.description)).join('\n');
  }
  const chosen = names.indexOf(parseChoice('The machine', name, names));
  return definitionOf(required(MACHINES[chosen]), 2);
}

/** Lists the statecharts, or prints one. */
export function run(args: string[]): Promise<number> {
  console.log(answer(args));
  return Promise.resolve(EXIT.ok);
}
