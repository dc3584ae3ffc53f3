// Runs the real `battleship` in a folder that also stands for the user's own.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../cli.js', import.meta.url));

function optionsIn(folder: string): { cwd: string; env: NodeJS.ProcessEnv } {
  const own = { XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, XDG_STATE_HOME: folder };
  return { cwd: folder, env: { ...process.env, ...own } };
}

export function launch(line: string, folder: string): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [CLI, ...line.split(' ')], optionsIn(folder));
}

/** Returns what it prints. */
export function run(line: string, folder: string, goodCodes = [0]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...line.split(' ')], {
    ...optionsIn(folder),
    encoding: 'utf8',
  });
  if (status !== null && goodCodes.includes(status)) return stdout;
  throw new Error(`"battleship ${line}" failed:\n${stderr}`);
}
