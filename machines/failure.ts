import { printable } from '../game/text.js';

/** Why a program stopped short of a result. */
export interface Failure {
  readonly code: string;
  /** One sentence for the player. */
  readonly reason: string;
}

export function failure(code: string, reason: string): Failure {
  return { code, reason };
}

export const NO_FLEET = failure('NO_FLEET', 'The input ended before the fleet was arranged.');
export const NO_START = failure('NO_START', 'The process that runs the games did not start.');
export const QUIT = failure('QUIT', 'You left the game.');

/** Only false answers let a player run out of cells. */
export function endlessGame(cells: number, judge: 'opponent' | 'referee'): Failure {
  const reason = `All ${cells} cells have been fired at, and the ${judge} never said GAME OVER.`;
  return failure('NEVER_ENDS', reason);
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EAGAIN: 'nothing is reading it',
  EADDRINUSE: 'the port is already in use by another program',
  EADDRNOTAVAIL: 'this machine has no such address',
  EAI_AGAIN: 'the name could not be looked up',
  ECONNREFUSED: 'nothing is listening there',
  ECONNRESET: 'the connection was reset',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EHOSTUNREACH: 'the host is unreachable',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a circle',
  EMFILE: 'too many files are open',
  ENAMETOOLONG: 'the name is too long',
  ENETDOWN: 'the network is down',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENETUNREACH: 'the network is unreachable',
  ENOTDIR: 'a part of its path is not a folder',
  ENOTFOUND: 'the name could not be looked up',
  EPERM: 'it is not permitted',
  EPIPE: 'its reader has left',
  EROFS: 'the disk is read-only',
  ERR_SOCKET_BAD_PORT: 'there is no such port',
  ETIMEDOUT: 'it did not answer in time',
  NO_LOCAL_NETWORK:
    'no route; the terminal may lack the Local Network permission in System Settings',
};

export function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? String(error);
}

/** A system error code in words. */
export function causeOf(code: string): string {
  return CAUSES[code] ?? code;
}

/** Whatever somebody's code threw, as one line. */
export function describeError(error: unknown): string {
  try {
    return printable(String(error));
  } catch {
    return 'something that has no text';
  }
}
