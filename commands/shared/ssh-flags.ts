// The flags that let guests in by SSH, for `battleship lounge` and `battleship-referee`.
import { resolve } from 'node:path';
import { quote } from '../../game/text.js';
import { isLoopback } from '../../io/network/interfaces.js';
import type { OwnReferee } from '../../machines/app/plan.js';
import { EVERY_ADDRESS, LOOPBACK } from '../../machines/services.js';
import { SSH_PORT } from '../../machines/ssh/limits.js';
import { parseWhole, UsageError, type Flags } from './arguments.js';

export const SSH_OPTIONS = {
  ssh: { type: 'string' },
  'password-file': { type: 'string' },
} as const;

export const SSH_USAGE = `\
  --ssh [ADDRESS:]PORT  also let guests into the lounge by SSH, such as on ${SSH_PORT}
  --password-file FILE  with --ssh: let in only those who know its first line`;

const ADDRESS_AND_PORT = /^(?:(?:\[(.+)\]|([^:]+)):)?(\d+)$/;

export function withSsh(referee: OwnReferee, flags: Flags<typeof SSH_OPTIONS>): OwnReferee {
  const { ssh, 'password-file': file } = flags;
  if (ssh === undefined) {
    if (file !== undefined) throw new UsageError('--password-file is for SSH, so it needs --ssh.');
    return referee;
  }
  if (!referee.forever)
    throw new UsageError('--ssh leads to the lounge, which a referee has only with --forever.');
  const [, inBrackets, plain, digits] = ADDRESS_AND_PORT.exec(ssh.trim()) ?? [];
  if (digits === undefined)
    throw new UsageError(
      `--ssh needs a port, such as ${SSH_PORT} or ${EVERY_ADDRESS}:${SSH_PORT}, and not ${quote(ssh)}.`,
    );
  const port = parseWhole('The port of --ssh', digits, 0, 65_535);
  if (file !== undefined && !isLoopback(referee.at.host))
    throw new UsageError(
      `The game's own port has no password, so with --password-file it must be on loopback: --host ${LOOPBACK} --ssh ${EVERY_ADDRESS}:${port}.`,
    );
  const at = { host: inBrackets ?? plain ?? referee.at.host, port };
  // A lounge's process runs in another folder.
  return { ...referee, ssh: { at, ...(file !== undefined && { passwordFile: resolve(file) }) } };
}
