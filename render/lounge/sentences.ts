// What the lounge's screen, a game's screen and line mode all say of the lounge.
import { count, printable } from '../../game/text.js';
import type { BesideLounge, Happening, LoungeView, Occupancy } from '../../machines/app/view.js';
import type { Challenge, GameTerms, Person } from '../../protocol/lounge.js';
import { doorTexts, troubleText } from '../ssh.js';

/** Ann, Bob and Cat. */
function listed(items: readonly string[]): string {
  return [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(' and ');
}

export function termsText({ rules, seconds }: GameTerms): string {
  return `${printable(rules)}, ${seconds > 0 ? `${seconds} s a move` : 'no clock'}`;
}

export function challengeText(me: string, challenge: Challenge): string {
  const { name, to, isRematch } = challenge;
  const terms = `(${termsText(challenge)})`;
  if (name === me)
    return `You have ${isRematch ? `offered ${to} a rematch` : `challenged ${to}`} ${terms}.`;
  return `${name} ${isRematch ? 'offers you a rematch' : 'challenges you'} ${terms}.`;
}

function cancellationText(me: string, cancelled: Happening & { kind: 'cancelled' }): string {
  const { name, to, why, isRematch } = cancelled;
  const other = name === me ? to : name;
  const it = isRematch ? 'the rematch' : name === me ? 'your challenge' : 'their challenge';
  switch (why) {
    case 'declined':
      if (name === me) return `${other} has declined ${it}.`;
      return `You have declined ${isRematch ? 'the rematch with' : 'to play'} ${other}.`;
    case 'withdrawn':
      return name === me
        ? `You no longer wait for ${other}.`
        : `${other} has taken ${isRematch ? 'their offer' : it} back.`;
    case 'busy':
      return `The game with ${other} is off, because another game has begun.`;
    case 'left':
      return `The game with ${other} is off, because they have left.`;
  }
}

function missedText({ opponent, won, how, cause }: Happening & { kind: 'missed' }): string {
  const loser = won ? 'they' : 'you';
  const forfeit = { RESIGNED: 'resigned', LATE: 'ran out of time', AWAY: 'were away for too long' };
  const why =
    how === 'SUNK'
      ? `${won ? 'their' : 'your'} fleet was sunk`
      : `${loser} ${forfeit[cause ?? 'AWAY']}`;
  return `You ${won ? 'won' : 'lost'} your last game${opponent && `, against ${opponent}`}: ${why}.`;
}

export function happeningText(me: string, happening: Happening): string {
  switch (happening.kind) {
    case 'said': {
      const { name, to, text } = happening;
      if (name === me) return `You say${to ? ` to ${to}` : ''}: ${text}`;
      return `${name} says${to ? ' to you' : ''}: ${text}`;
    }
    case 'came':
      return `${happening.name} has come in.`;
    case 'left':
      return `${happening.name} has left.`;
    case 'won': {
      const { name, loser } = happening;
      if (name === me) return `You have beaten ${loser}.`;
      return `${name} has beaten ${loser === me ? 'you' : loser}.`;
    }
    case 'missed':
      return missedText(happening);
    case 'renamed':
      return `The name ${happening.name} is taken, or held for somebody, so you are ${me}.`;
    case 'offered':
      return challengeText(me, happening);
    case 'cancelled':
      return cancellationText(me, happening);
    case 'refused':
      return happening.reason;
    case 'dropped':
      return 'The connection dropped. Trying to come back.';
    case 'back':
      return 'The connection is back.';
  }
}

/** A name never starts a line, where it could pass for one of a game's own sentences. */
export function fromLounge(text: string): string {
  return `Lounge: ${text}`;
}

export function statusText(person: Person, people: readonly Person[]): string {
  const { activity, status } = person;
  const main = mainStatusText(person, people);
  if (!activity) return main;
  const besides = {
    computer: 'playing the computer',
    watching: 'watching a game',
    paused: 'paused',
  }[activity];
  return status === 'free' && activity === 'paused' ? besides : `${main}, ${besides}`;
}

function mainStatusText({ name, status, match }: Person, people: readonly Person[]): string {
  if (status === 'playing') {
    const other = people.find((one) => one.match === match && one.name !== name);
    return `playing ${other?.name ?? 'someone outside the lounge'}`;
  }
  return {
    free: 'free',
    seeking: 'waiting for any opponent',
    waiting: 'waiting for a friend',
    away: match ? 'away from a game' : 'away',
    gone: 'gone',
  }[status];
}

/** What the lounge is doing before it has let us in. */
export function enteringText({ state, guest }: LoungeView): string {
  if (guest) return 'Entering the lounge.';
  if (!state) return 'Looking for a lounge on this network. If there is none, one is opened.';
  return `Entering the lounge at ${printable(state.address.host)}:${state.address.port}.`;
}

/** For a host: all the ways in. */
export function invitationTexts({ addresses, state, door }: LoungeView): string[] {
  const commands = addresses?.map(
    (host) => `battleship lounge${host && ` ${host} ${state?.address.port}`}`,
  );
  // With a password, the game's own port is out of a friend's reach.
  const plain = commands && !door?.hasPassword ? [`Friends type: ${commands.join('  or  ')}`] : [];
  return [...plain, ...(door ? doorTexts(door) : [])];
}

export function troubleTexts({ door }: LoungeView): string[] {
  return door?.troubles?.map(troubleText) ?? [];
}

export function isChallenged({ state }: LoungeView): boolean {
  return state?.challenges.some(({ to }) => to === state.name) === true;
}

function pauserText({ rival }: BesideLounge, { name }: Person): string {
  return name === rival?.name ? 'Your opponent' : fromLounge(name);
}

export function pauseText(lounge: BesideLounge): string | undefined {
  if (!lounge.paused) return undefined;
  return `${pauserText(lounge, lounge.paused)} has paused their program.`;
}

export function unpauseText(lounge: BesideLounge, person: Person): string {
  return `${pauserText(lounge, person)} is back.`;
}

export function placingText(placesByHand: boolean): string {
  return placesByHand
    ? 'From the next game on, you arrange your own fleet.'
    : 'From the next game on, your fleet is dealt.';
}

/** After a game: how the rematch stands. */
export function rematchText({ name, rival, rivalOffer }: BesideLounge): string | undefined {
  if (rival?.status === 'gone') return 'Your opponent has left, so there is no rematch.';
  if (!rivalOffer) return undefined;
  if (rivalOffer.name === name)
    return 'You have offered a rematch. It stands until it is answered.';
  return rivalOffer.isRematch
    ? 'Your opponent offers a rematch. Y accepts, and Escape declines.'
    : `Your opponent challenges you (${termsText(rivalOffer)}). Y accepts.`;
}

/** For a host who leaves while others are still there. */
export function stayingText({ names, games }: Occupancy, port: number, stop: string): string {
  const MOST_NAMES = 8;
  const more = names.length > MOST_NAMES ? [`${names.length - MOST_NAMES} more`] : [];
  const people = listed([...names.slice(0, MOST_NAMES), ...more]);
  const playing = games > 0 ? `${count(games, 'game')} in progress` : '';
  const whom = people && playing ? `${people} (${playing})` : people || playing;
  return [
    `The lounge on port ${port} stays open${whom && `, for ${whom}`}.`,
    `It closes by itself when everyone has left. To stop it now: ${stop}`,
  ].join('\n');
}

/** A lounge that has stayed open, with its own values of the flags that were asked for otherwise. */
interface OwnLounge {
  readonly port: number;
  readonly others: readonly { readonly name: string; readonly value?: string }[];
  readonly isOnlyOne: boolean;
}

/** For a host whose command does not fit it. */
export function ownLoungeText({ port, others, isOnlyOne }: OwnLounge, stop: string): string {
  const flags = others.map(({ name, value }) =>
    value === undefined ? `no --${name}` : `--${name} ${printable(value)}`.trim(),
  );
  const reason = flags.length > 0 ? `It has ${listed(flags)}.` : 'It has a port that you ask for.';
  const lacksOnlySsh = flags.join() === 'no --ssh';
  return [
    `Your own lounge is still open on port ${port}. ${reason}`,
    `To go back to it: battleship lounge${isOnlyOne ? '' : ` --serve ${port}`}`,
    ...(lacksOnlySsh ? ['There you can choose "Let friends in by SSH".'] : []),
    `To use these options, first stop it, which ends its games: ${stop}`,
  ].join('\n');
}

export function stuckLoungeText(port: number, stop: string): string {
  return `Your lounge on port ${port} is still running, but does not answer. To stop it: ${stop}`;
}
