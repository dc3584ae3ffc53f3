// Bots in the jail that `grade` gives a client, with no network.
import { spawn, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { closeSync, openSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { watchUsage } from '../../check/client/family.js';
import { isWithin } from '../../check/platform.js';
import { inheritedFiles, inJail, RUN_LIMITS } from '../../check/sandbox/jail.js';
import { filesNamedBy, holdsPrivateFiles, jailAt } from '../../check/sandbox/sandbox.js';
import { TOOL_PATH } from '../../check/sandbox/tools.js';
import { SetupError } from '../../check/setup-error.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { legibleLine, quoteTyped } from '../../game/text.js';
import type { Container } from '../../io/processes/bot.js';
import type { Entry } from './roster.js';

/** No bot sees another's folder or one of the `outputs`, even where those lie within its own. */
export function withJails(entries: readonly Entry[], outputs: readonly string[]): Entry[] {
  const others = [
    ...entries.map(({ folder }) => folder),
    ...outputs.map((path) => realpathSync(path)),
    homedir(),
  ];
  return entries.map((entry) => {
    const { name, command, folder } = entry;
    if (levelNamed(command)) return entry;
    if (holdsPrivateFiles(folder)) {
      const remedy = name ? 'Give it a folder of its own.' : "Use --sandbox from the bots' folder.";
      throw new SetupError(
        `${quoteTyped(name ?? command)} would see all of ${legibleLine(folder)}. ${remedy}`,
      );
    }
    const hidden = others.filter((other) => !isWithin(folder, other));
    const jail = jailAt({ folder, home: folder, shown: filesNamedBy([command], folder), hidden });
    return { ...entry, jail: inJail(jail, []) };
  });
}

export function containerOf([program = '', ...jail]: readonly string[]): Container {
  return (command, env, fail) => {
    const settings = Object.entries(env).map((pair) => pair.join('='));
    // What this process inherited stays open for its own outputs, so the bot gets nothing in its place.
    const [inherited, nothing] = [inheritedFiles(), openSync('/dev/null', 'r')];
    const stdio = Array.from({ length: Math.max(2, ...inherited) + 1 }, (_, descriptor) => {
      if (descriptor <= 2) return 'pipe';
      return inherited.includes(descriptor) ? nothing : 'ignore';
    });
    const child = spawn(program, [...jail, 'env', ...settings, 'sh', '-c', command], {
      detached: true,
      // The environment may hold secrets, and bubblewrap's own process is in the bot's sight.
      env: { PATH: TOOL_PATH },
      stdio,
    }) as Child;
    closeSync(nothing);
    const stopWatching = watchUsage(child.pid ?? 0, RUN_LIMITS, (limit) => {
      fail(`used over ${limit}`);
      child.kill('SIGKILL');
    });
    return child.once('close', stopWatching);
  };
}
