import { isAbsolute } from 'node:path';
import envPaths from 'env-paths';

/** Where this user's games (`data`), seats (`state`) and settings (`config`) are kept. */
export function userFolders(): Record<'data' | 'state' | 'config', string> {
  // The XDG specification says to ignore a relative path, and env-paths does not.
  if (!isAbsolute(process.env.XDG_DATA_HOME ?? '')) delete process.env.XDG_DATA_HOME;
  if (!isAbsolute(process.env.XDG_STATE_HOME ?? '')) delete process.env.XDG_STATE_HOME;
  if (!isAbsolute(process.env.XDG_CONFIG_HOME ?? '')) delete process.env.XDG_CONFIG_HOME;
  const { data, log, config } = envPaths('battleship', { suffix: '' });
  return { data, state: log, config };
}
