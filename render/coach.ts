// What the coach says, on the review's screens and in line mode.
import {
  coach,
  isMistake,
  isSure,
  judgeTurn,
  ROUNDING,
  VERDICTS,
  type Coaching,
  type JudgedShot,
  type Turn,
  type Verdict,
} from '../game/coach.js';
import { endingOf, viewOf } from '../game/game.js';
import { required } from '../game/result.js';
import type { Rules } from '../game/rules.js';
import { count, sentence } from '../game/text.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { percent } from './hints.js';
import { newMemory } from './memory.js';
import { endingLines } from './replay.js';
import { answerText } from './sentences.js';

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  best: 'Best',
  good: 'Good',
  inaccuracy: 'Inaccuracy',
  mistake: 'Mistake',
  blunder: 'Blunder',
};

export const NOTHING_TO_JUDGE = 'You fired no shot, so there is nothing to judge.';
export const NO_MISTAKES = 'You made no mistake or blunder.';

const judgedTurns = newMemory<JudgedShot[]>();
const coachings = new WeakMap<RecordedGame, Coaching>();

/** The coach's work for one turn. Whoever has called it for every turn gets the review at once. */
export function rememberedTurn(rules: Rules, turn: Turn): JudgedShot[] {
  const inputs = [turn.earlier.length, ...turn.earlier, ...turn.volley];
  return judgedTurns(required(turn.volley[0]), inputs, () => judgeTurn(rules, turn));
}

export function coachingOf(recorded: RecordedGame): Coaching {
  const coaching = coachings.get(recorded) ?? coach(recorded.game, recorded.player, rememberedTurn);
  coachings.set(recorded, coaching);
  return coaching;
}

/** Only a certainty is 0% or 100%. */
export function chanceText(chance: number): string {
  if (chance === 0 || isSure(chance)) return percent(chance);
  return percent(Math.max(0.01, Math.min(0.99, chance)));
}

function praiseOf({ shot: { cell }, chance, chances, isOpening }: JudgedShot): string {
  if (isSure(chance)) return `${cell} was a sure hit.`;
  if ([...chances.values()].every((other) => other <= chance + ROUNDING))
    return 'no cell was likelier.';
  if (isOpening) return 'other cells were likelier, but it pays to vary your first shots.';
  return `the hard level might fire at ${cell} too.`;
}

/** The rest of a sentence that starts with the verdict. */
export function reasonOf(judged: JudgedShot): string {
  const { shot, verdict, chances, chance, best, bestChance } = judged;
  if (verdict === 'best') return praiseOf(judged);
  if (verdict === 'good')
    return chance < bestChance
      ? `${best} was only a little likelier.`
      : `${shot.cell} was likely, but ${best} does more for the search.`;
  if (isSure(bestChance)) {
    // Only a shot that was still likely to hit is less than a blunder here.
    const own = verdict === 'blunder' ? '' : `, and ${shot.cell} only ${chanceText(chance)}`;
    return `${best} was a sure hit${own}.`;
  }
  if (!chances.has(shot.cell)) return `you had already fired at ${shot.cell}.`;
  if (chance === 0) return 'no ship could lie there.';
  return `${best} was likelier, ${chanceText(bestChance)} to ${chanceText(chance)}.`;
}

/** The reason for a mistake or a blunder, without the chances, which differ from shot to shot. */
export function briefReasonOf({ shot, chances, chance, best, bestChance }: JudgedShot): string {
  if (isSure(bestChance)) return `${best} was a sure hit`;
  if (!chances.has(shot.cell)) return 'fired at already';
  return chance === 0 ? 'no ship fits there' : `${best} was likelier`;
}

export function verdictText(judged: JudgedShot): string {
  return `${VERDICT_NAMES[judged.verdict]}: ${reasonOf(judged)}`;
}

export function countOf({ shots }: Coaching, verdict: Verdict): number {
  return shots.filter((shot) => shot.verdict === verdict).length;
}

export interface Mistake {
  /** The first shot that it was made with. */
  readonly judged: JudgedShot;
  /** The numbers of all those shots, from 1. */
  readonly numbers: number[];
}

/** In the order of the game. Shots with the same verdict for the same reason are told as one. */
export function mistakesOf({ shots }: Coaching): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const [index, judged] of shots.entries()) {
    if (!isMistake(judged)) continue;
    const text = `${judged.verdict} ${briefReasonOf(judged)}`;
    const earlier = mistakes.get(text);
    mistakes.set(text, {
      judged: earlier?.judged ?? judged,
      numbers: [...(earlier?.numbers ?? []), index + 1],
    });
  }
  return [...mistakes.values()];
}

export function forfeitTexts({ game, player, fault }: RecordedGame): string[] {
  if (!fault) return [];
  const who = endingOf(game)?.winner === player ? 'The other bot' : 'Your bot';
  return [`${who} forfeited: ${sentence(`it ${fault}`)}`];
}

export function resultText(recorded: RecordedGame): string {
  const { shots, hits } = coachingOf(recorded);
  const view = viewOf(recorded.game, recorded.player);
  const result = endingLines(view)[0] ?? 'The game was not finished.';
  const forfeit = view.ending?.how === 'FORFEIT' ? ' It ended in a forfeit.' : '';
  const score = shots.length > 0 ? ` ${count(hits, 'hit')} in ${count(shots.length, 'shot')}.` : '';
  return `${result}${forfeit}${score}`;
}

function hintsText({ hints = [], player }: RecordedGame): string {
  if (hints.length === 0) return '';
  const who = hints.length > 1 ? 'you both' : hints.includes(player) ? 'you' : 'your opponent';
  return ` (${who} used hints)`;
}

/** Each of these two is a headline, and the rest of its sentence. */
export function skillTexts(recorded: RecordedGame): [string, string] {
  // Rounded down, so that 100% means that every shot was best.
  const skill = Math.floor(100 * coachingOf(recorded).skill);
  return [`Skill ${skill}%`, `${hintsText(recorded)}: how near you came to the hard level.`];
}

export function luckTexts(recorded: RecordedGame): [string, string] {
  const { hits, expectedHits } = coachingOf(recorded);
  const gap = Math.abs(hits - expectedHits);
  if (gap < 1) return ['Luck was even', ': you hit about as often as such shots do.'];
  const [side, more] = hits > expectedHits ? ['with', 'more'] : ['against', 'fewer'];
  return [
    `Luck was ${side} you`,
    `: ${count(Math.round(gap), 'hit')} ${more} than such shots usually get.`,
  ];
}

/** Such as "shots 3, 7 to 9". */
export function shotsText(numbers: readonly number[]): string {
  const firsts = numbers.filter((number) => !numbers.includes(number - 1));
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  const runs = firsts.map((first, run) =>
    first === lasts[run] ? `${first}` : `${first} to ${lasts[run]}`,
  );
  return `${numbers.length === 1 ? 'shot' : 'shots'} ${runs.join(', ')}`;
}

/** The summary and the mistakes come first, because the list of shots is long to listen to. */
export function speakReview(recorded: RecordedGame): string[] {
  const coaching = coachingOf(recorded);
  const ending = [resultText(recorded), ...forfeitTexts(recorded)];
  if (coaching.shots.length === 0) return [...ending, NOTHING_TO_JUDGE];
  const counts = VERDICTS.map((verdict) => `${verdict} ${countOf(coaching, verdict)}`);
  const mistakes = mistakesOf(coaching).map(({ judged, numbers }) => {
    const start = `${VERDICT_NAMES[judged.verdict]} at ${shotsText(numbers)}`;
    if (numbers.length > 1) return `${start}: ${briefReasonOf(judged)}.`;
    return `${start}, on ${judged.shot.cell}: ${reasonOf(judged)}`;
  });
  const shots = coaching.shots.map(
    ({ shot, chance, verdict }, index) =>
      `Shot ${index + 1}: ${shot.cell}, ${chanceText(chance)}, ${answerText(shot)}, ${verdict}.`,
  );
  return [
    ...ending,
    skillTexts(recorded).join(''),
    luckTexts(recorded).join(''),
    `Your shots: ${counts.join(', ')}.`,
    ...(mistakes.length > 0 ? mistakes : [NO_MISTAKES]),
    'Every shot, with its chance of a hit:',
    ...shots,
  ];
}
