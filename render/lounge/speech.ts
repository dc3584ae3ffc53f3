// The lounge in line mode: two views in a row become the sentences for what changed.
import type {
  AppView,
  Happening,
  LoungeScreen,
  LoungeView,
  Reply,
} from '../../machines/app/view.js';
import { soloText, winsText } from '../sentences.js';
import { WAYS_HELP } from '../speech/ways.js';
import * as say from './sentences.js';

const HELP = [
  'who: the people here, and who is playing whom.',
  'standings: their wins and losses.',
  'challenge NAME: offer a game. Rules, and seconds for a move, may follow: challenge Bob salvo 30.',
  'accept or decline: answer a challenge. If there are several, add the name.',
  'rematch: offer your last opponent another game, or accept their offer.',
  'next: play the next free player.',
  'cancel: take back your challenge, and stop waiting.',
  'computer: play the computer while you wait. A level and rules may follow: computer hard mini.',
  "watch NAME: follow that person's game.",
  'lounge: come back from watching, or from the computer.',
  'place: arrange your own fleet before each game, or have it dealt again.',
  "review: the coach's review of your last game.",
  'ssh: for whoever has opened the lounge: let friends in by SSH too.',
  'quiet: leave the grids out of your games, or have them again.',
  'say hello: chat.',
  ...WAYS_HELP,
];

export const BESIDE_HELP =
  'who, standings, accept and decline work here too. lounge goes back there, unless you are playing a person.';

// The names are indented, so that none can pass for one of our own sentences.
function whoLines({ state, standings }: LoungeView): string[] {
  const here = standings.filter(({ status }) => status !== 'gone');
  return [
    'In the lounge:',
    ...here.map(
      (one) =>
        `  ${one.name}${one.name === state?.name ? ' (you)' : ''}: ${say.statusText(one, standings)}`,
    ),
  ];
}

export function speakReply(reply: Reply, lounge?: LoungeView): string[] {
  if (reply.kind === 'refused') return [reply.reason];
  if (reply.kind === 'placing') return [say.placingText(reply.placesByHand)];
  if (reply.kind === 'quiet')
    return [
      reply.isQuiet ? 'The grids are off. Type grids to get them once.' : 'The grids are on.',
    ];
  if (reply.kind === 'help' || !lounge) return HELP;
  if (reply.kind === 'door') return say.invitationTexts(lounge);
  if (reply.kind === 'who') return whoLines(lounge);
  return [
    'Standings:',
    ...lounge.standings.map(({ name, wins, losses }) => `  ${name}: ${wins} won, ${losses} lost`),
  ];
}

function returnLines({ entries }: LoungeScreen): string[] {
  const solos = entries.flatMap(({ solo }) => solo ?? []);
  if (solos.length === 1)
    return ['You are back in the lounge. Type computer to carry your game against it on.'];
  return [
    'You are back in the lounge.',
    ...solos.map((solo, index) => `Type computer ${index + 1} to carry on ${soloText(solo)}.`),
  ];
}

function speakHappening(me: string, happening: Happening): string {
  const isForMe = happening.kind === 'offered' && happening.to === me;
  return say.fromLounge(
    `${say.happeningText(me, happening)}${isForMe ? ' Type accept or decline.' : ''}`,
  );
}

/** The score of a run of games, once both the game and the lounge have told the last result. */
function finalScore({ lounge, game }: AppView): string | undefined {
  const { name, people = [], rival } = lounge?.state ?? {};
  const isPlaying = people.some((one) => one.name === name && one.match);
  const isTold = !game?.lounge?.rival || game.phase === 'over';
  if (!rival || isPlaying || !isTold || rival.wins + rival.losses < 2) return undefined;
  return winsText(rival.wins, rival.losses);
}

function speakPause({ game, lounge }: AppView, before: AppView): string[] {
  const [beside, earlier] = [game?.lounge, before.game?.lounge?.paused];
  if (!beside || beside.paused?.name === earlier?.name) return [];
  const returner = lounge?.state?.people.find(
    ({ name, status, activity }) => name === earlier?.name && status === 'playing' && !activity,
  );
  return [returner ? say.unpauseText(beside, returner) : [], say.pauseText(beside) ?? []].flat();
}

export function speakLounge(view: AppView, before: AppView): string[] {
  const { lounge, game } = view;
  if (!lounge) return [];
  const { state, screen } = lounge;
  const earlier = before.lounge?.state?.hasEntered ? before.lounge.state : undefined;
  if (!state?.hasEntered) {
    const isNews =
      !before.lounge?.screen || say.enteringText(before.lounge) !== say.enteringText(lounge);
    return screen && isNews ? [say.enteringText(lounge)] : [];
  }
  const { name } = state;
  const lines: string[] = [];
  if (screen && !earlier) {
    lines.push(`You are in the lounge as ${name}. Type help for the words that you can use.`);
    lines.push(...say.invitationTexts(lounge));
    if (lounge.addresses && !lounge.door)
      lines.push('Type ssh to let in friends who have nothing installed.');
    lines.push(...whoLines(lounge));
  } else if (screen && !before.lounge?.screen) {
    lines.push(...returnLines(screen));
  }
  function matters(one: Happening): boolean {
    // A game of one's own has told its result already.
    if (one.kind === 'won') return screen !== undefined && one.name !== name && one.loser !== name;
    // During a game, the only coming or going that matters is the opponent's.
    const isMove = one.kind === 'came' || one.kind === 'left';
    return screen !== undefined || !isMove || one.name === game?.lounge?.rival?.name;
  }
  // `play` is not told what was said before it came.
  const log = state.log.filter((one) =>
    earlier || screen ? !earlier?.log.includes(one) : one.kind === 'missed',
  );
  lines.push(...log.filter(matters).map((one) => speakHappening(name, one)));
  const told = earlier && before.lounge ? say.troubleTexts(before.lounge) : [];
  lines.push(...say.troubleTexts(lounge).filter((text) => !told.includes(text)));
  if (!earlier) return lines;

  const isSeeking = ({ people }: typeof state): boolean =>
    people.some((one) => one.name === name && one.status === 'seeking' && !one.match);
  if (isSeeking(state) && !isSeeking(earlier))
    lines.push('Waiting for the next free player. cancel stops that.');
  if (
    !isSeeking(state) &&
    isSeeking(earlier) &&
    !state.people.some((one) => one.name === name && one.match)
  )
    lines.push('You no longer wait for the next free player.');
  lines.push(...speakPause(view, before));
  const score = finalScore(view);
  if (score && !finalScore(before)) lines.push(score);
  return lines;
}
