// What is said about SSH: to a host who offers it, and to a guest outside the application.
import type {
  Dismissal,
  SshInvitation,
  Endpoint,
  Farewell,
  Trouble,
} from '../machines/app/view.js';

const USUAL_PORT = 22;
/** With any IPv4 address, the way back then fits one line under the boards. */
const MOST_NAME_CHARACTERS = 14;

export const LOCKOUT = 'There have been too many wrong passwords. Try again in ten minutes.';

export const OUTAGE =
  'The server cannot check passwords just now. The fault is its own, not yours. Tell its host, or try again later.';

export const UNKNOWN_CODE = 'That code is not known here, so you come in as a new guest.';

/** Each with the exit status of the guest's `ssh`. */
const DISMISSALS: Readonly<Record<Dismissal, readonly [text: string, status: number]>> = {
  closing: ['The lounge has been closed.', 0],
  idle: ['You have typed nothing for an hour, so your visit has ended.', 0],
  replaced: ['You have come back from another terminal.', 0],
  full: ['The lounge has all the guests that it may have. Try again later.', 1],
  tooOften: ['Too many guests have come from your address. Try again in a minute.', 1],
  flood: ['Far more was typed than the game can take, so your visit has ended.', 1],
  fault: ['An internal error has ended your visit.', 1],
};

function command(user: string, { host, port }: Endpoint, hasTerminal = true): string {
  return `ssh ${hasTerminal ? '' : '-T '}${port === USUAL_PORT ? '' : `-p ${port} `}${user}@${host}`;
}

/** The code alone gives the name back, so the name here keeps only what is safe in any shell. */
export function wayBackCommand(
  name: string,
  code: string,
  server: Endpoint,
  hasTerminal: boolean,
): string {
  const plainName =
    name
      .replace(/[^\w.-]/g, '')
      .replace(/^-+/, '')
      .slice(0, MOST_NAME_CHARACTERS) || 'guest';
  return command(`${plainName}+${code}`, server, hasTerminal);
}

export function wayBackText(wayBack: string): string {
  return `Your secret way back: ${wayBack}`;
}

export function arrivalText(wayBack: string, hasUnknownCode: boolean): string {
  return [...(hasUnknownCode ? [UNKNOWN_CODE] : []), wayBackText(wayBack)].join('\n');
}

/** Whoever never got into the lounge has no `wayBack`. */
export function farewellOf(
  { dismissal, failure }: Farewell,
  wayBack: string | undefined,
): { text: string; status: number } {
  const [text, status] = dismissal
    ? DISMISSALS[dismissal]
    : [failure?.reason ?? 'You have left the lounge.', failure ? 1 : 0];
  const canComeBack = wayBack !== undefined && dismissal !== 'closing' && dismissal !== 'replaced';
  return {
    text: canComeBack
      ? `${text}\nTo come back to your name and standing, while the lounge stays open:\n${wayBack}`
      : text,
    status,
  };
}

/** With a `count`, it is the latest of so many. */
export function troubleText(trouble: Trouble & { count?: number }): string {
  const { kind, detail, isOver, count = 1 } = trouble;
  const start = count > 1 ? `SSH, ${count} times so far:` : 'SSH:';
  switch (kind) {
    case 'wrongPassword':
      return `${start} a wrong password${count > 1 ? ', the last' : ''} from ${detail}`;
    case 'lockout':
      if (isOver) return 'SSH: nobody is locked out any more.';
      return `${start} too many wrong passwords, so ${detail || 'every address'} is locked out for up to ten minutes.`;
    case 'noPassword':
      if (isOver) return 'SSH: the password file can be used again.';
      return `SSH: nobody can log in. ${detail}`;
    case 'fault':
      return `${start} a guest's visit ended with an internal error: ${detail}`;
  }
}

/** What a host passes on. */
export function doorTexts({ addresses, port, fingerprint, hasPassword }: SshInvitation): string[] {
  const commands = addresses.map((host) => command('yourname', { host, port }));
  return [
    `By SSH${hasPassword ? ', with the password' : ''}: ${commands.join('  or  ')}`,
    `Its host key: ${fingerprint}`,
  ];
}
