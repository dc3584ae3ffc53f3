// What the coach says, on the replay's screen and in line mode.
import { coach, type Coaching, type JudgedShot } from '../game/coach.js';
import { endingOf, viewOf, type GameView } from '../game/game.js';
import { count, sentence } from '../game/text.js';
import type { ReviewView, Step } from '../machines/app/view.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { SMALL_WINDOW, textLine, wrap, type Frame, type KeyList, type Line } from './frame.js';
import { bestCellsText, percent, rememberedChances } from './hints.js';
import { endingLines, STEPPING_KEYS, steppingFrame } from './replay.js';
import { answerText } from './sentences.js';

const known = new WeakMap<RecordedGame, Coaching>();

function coachingOf(recorded: RecordedGame): Coaching {
  const coaching = known.get(recorded) ?? coach(recorded.game, recorded.player, rememberedChances);
  known.set(recorded, coaching);
  return coaching;
}

/** For each game, the moment before each of the player's shots, a bot's forfeit, and the summary. */
export function reviewSteps(games: readonly RecordedGame[]): Step[] {
  return games.flatMap((recorded, game) => {
    const { moves } = recorded.game;
    const { mistakes } = coachingOf(recorded);
    const shots = moves.flatMap(({ by, shot }, index) =>
      by === recorded.player
        ? { game, moves: index, isMarked: mistakes.some((one) => one.shot === shot) }
        : [],
    );
    const end = { game, moves: moves.length };
    const forfeit = recorded.fault ? [{ ...end, isMarked: true }] : [];
    return [...shots, ...forfeit, { ...end, isSummary: true }];
  });
}

function judgementText({ shot, chance, best, bestChance }: JudgedShot): string {
  const verdict =
    best === shot.cell
      ? 'No cell was better.'
      : `The best was ${best}, with ${percent(bestChance)}.`;
  return `${shot.cell} had a chance of ${percent(chance)}: ${answerText(shot)}. ${verdict}`;
}

function mistakeText({ chance, bestChance }: JudgedShot): string {
  return `This is one of the shots that gave most away: ${(bestChance - chance).toFixed(2)} of a hit.`;
}

function forfeitTexts({ game, player, fault }: RecordedGame): string[] {
  if (!fault) return [];
  const who = endingOf(game)?.winner === player ? 'The other bot' : 'Your bot';
  return [`${who} forfeited: ${sentence(`it ${fault}`)}`];
}

function skillText(skill: number, { hints = [], player }: RecordedGame): string {
  if (hints.length === 0)
    return `Skill ${percent(skill)}: on average, a shot of yours had that share of the best chance.`;
  const who = hints.length > 1 ? 'you both' : hints.includes(player) ? 'you' : 'your opponent';
  return `Skill ${percent(skill)} (${who} used hints): your mean share of the best chance.`;
}

function summaryTexts(view: GameView, recorded: RecordedGame): string[] {
  const { shots, mistakes, skill, hits, luck } = coachingOf(recorded);
  const result = endingLines(view)[0] ?? 'The game was not finished.';
  if (shots.length === 0) return [result, 'You fired no shot, so there is nothing to judge.'];
  const numbers = mistakes.map((mistake) => shots.indexOf(mistake) + 1).join(', ');
  const evenShots = Math.round((shots.length * hits) / (hits - luck));
  const evenly =
    evenShots > 0 && evenShots < Infinity
      ? ` With even luck, your hits would have taken ${count(evenShots, 'shot')}.`
      : '';
  return [
    `${result} ${count(hits, 'hit')} in ${count(shots.length, 'shot')}.${numbers && ` Costliest shots: ${numbers}.`}`,
    skillText(skill, recorded),
    `Luck ${luck < 0 ? '' : '+'}${luck.toFixed(1)} hits.${evenly}`,
  ];
}

export function reviewFrame(view: ReviewView, window = SMALL_WINDOW): Frame {
  const coaching = coachingOf(view.recorded);
  const number = view.theirs.shots.length;
  const judged = view.step.isSummary ? undefined : coaching.shots[number];
  const { backTo, hasMenu } = view;
  const ways: KeyList = [
    ...(backTo ? [['Escape', `back to the ${backTo}`] as const] : []),
    ...(hasMenu ? [['M', 'the menu'] as const] : []),
  ];
  const onward = `${backTo ? 'Escape: back   ' : ''}${hasMenu ? 'M: menu   ' : ''}`;
  const summary = summaryTexts(view, view.recorded);
  function lines(columns: number): Line[] {
    if (view.step.isSummary)
      return [0, 1, 2].map((row) => textLine(summary[row] ?? '', row === 0 ? 'title' : undefined));
    if (!judged) return wrap(forfeitTexts(view.recorded).join(''), columns, 3, 'bad');
    return [
      textLine(view.step.isMarked ? `!! ${mistakeText(judged)}` : '', 'bad'),
      ...wrap(judgementText(judged), columns, 2, 'title'),
    ];
  }
  return steppingFrame(view, window, {
    title: judged
      ? `Review: your shot ${number + 1} of ${coaching.shots.length}${view.recorded.fault ? ', then a forfeit' : ''}`
      : `Review: ${view.step.isSummary ? 'the whole game' : 'the forfeit'}`,
    aim: judged && { cursor: judged.shot.cell, chances: judged.chances },
    isCoached: true,
    lines,
    footer: `Right, Left: step   N: next mistake   ${onward}Q quits`,
    keys: [['N', 'the next shot that gave much away, or the summary'], ...STEPPING_KEYS, ...ways],
  });
}

/** In sentences, the heat map is its three best cells. */
export function speakReview(recorded: RecordedGame): string[] {
  const coaching = coachingOf(recorded);
  const shots = coaching.shots.map((judged, index) => {
    const mark = coaching.mistakes.includes(judged) ? ` ${mistakeText(judged)}` : '';
    return `Shot ${index + 1}: ${judgementText(judged)}${mark} ${bestCellsText(judged.chances)}`;
  });
  const summary = summaryTexts(viewOf(recorded.game, recorded.player), recorded);
  return [...shots, ...forfeitTexts(recorded), ...summary];
}
