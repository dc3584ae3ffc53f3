// All that the games do differently on macOS and Windows. Neither has been tried.

import { userInfo } from 'node:os';
import { tryTo } from '../game/result.js';

export interface System {
  readonly platform: string;
  readonly version: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** The code that says what an error really means on this system. */
export function meantCode(
  code: string,
  step: 'bind' | 'send',
  { platform }: System = process,
): string {
  if (platform === 'win32' && step === 'bind' && code === 'EACCES') return 'EADDRINUSE';
  return platform === 'darwin' && code === 'EHOSTUNREACH' ? 'NO_LOCAL_NETWORK' : code;
}

export function hasLoopbackBroadcast({ platform }: System = process): boolean {
  return platform !== 'darwin';
}

export function canSuspend({ platform }: System = process): boolean {
  return platform !== 'win32';
}

/** On Windows, Node passes mouse reports on only from 22.17. */
export function hasMouse({ platform, version }: System = process): boolean {
  return platform !== 'win32' || version.localeCompare('v22.17', 'en', { numeric: true }) >= 0;
}

/** Windows has no locale variables, and its console takes any character. */
export function hasUtf8({ platform, env }: System = process): boolean {
  return (
    platform === 'win32' || /utf-?8/i.test([env.LC_ALL, env.LC_CTYPE, env.LANG].find(Boolean) ?? '')
  );
}

/** What a person types to end a process. */
export function stopCommand(pid: number, { platform }: System = process): string {
  return platform === 'win32' ? `taskkill /F /PID ${pid}` : `kill ${pid}`;
}

/** The login name. A container often has none in its environment, and may have no account either. */
export function userName({ env }: System = process): string | undefined {
  return env.USER || env.LOGNAME || env.USERNAME || tryTo(() => userInfo().username);
}
