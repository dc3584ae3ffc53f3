/** Why a program stopped short of a result. */
export interface Failure {
  readonly code: string;
  /** One sentence for the player. */
  readonly reason: string;
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EADDRINUSE: 'the port is already in use by another program',
  EADDRNOTAVAIL: 'this machine has no such address',
  EAI_AGAIN: 'the name could not be looked up',
  ECONNREFUSED: 'nothing is listening there',
  EHOSTUNREACH: 'the host is unreachable',
  EISDIR: 'it is a folder',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENETUNREACH: 'the network is unreachable',
  ENOTFOUND: 'the name could not be looked up',
  ETIMEDOUT: 'it did not answer in time',
};

/** A system error code in words. */
export function causeOf(code: string): string {
  return CAUSES[code] ?? code;
}
