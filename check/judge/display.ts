import { count } from '../../game/text.js';
import { parseSent } from '../gist.js';
import type { Fault, Findings } from './findings.js';
import { readDrawing, type Drawing } from './grids.js';

/** What the client showed from one of its shots to the next. */
interface Round {
  at: number;
  /** Whether the shot that began it was a hit. */
  readonly isHit: boolean;
  readonly lines: string[];
  readonly drawings: Drawing[];
}

const FEWEST_ROUNDS = 4;
/** A busy client may draw late, so a round or two prove nothing. */
const ODD_ROUNDS = 2;
/** Three letters that differ, which no marks of a grid are. */
const WORD = /(\p{L})(?!\1)(\p{L})(?!\1|\2)\p{Ll}+/gu;
const HIT_WORDS = /hit|sunk|sank|sink|struck|destroy/i;
const MISS_WORDS = /miss|water|splash/i;
/** A client that prints nothing has one fault, and not one for each thing that it leaves out. */
const SILENCE = { came: 'nothing was printed', habit: 'prints nothing' };

function roundsOf({ conversation }: Findings): Round[] {
  const rounds: Round[] = [];
  for (const [at, entry] of conversation.entries.entries()) {
    const type = entry.kind === 'sent' ? parseSent(entry.text)?.type : undefined;
    if (type && type !== 'FIRE')
      rounds.push({ at, isHit: type !== 'MISS', lines: [], drawings: [] });
    const round = rounds.at(-1);
    if (entry.kind !== 'screen' || !round) continue;
    round.at = at;
    round.lines.push(...entry.lines);
    round.drawings.push(readDrawing(entry.lines));
  }
  // The checker left in the middle of the last one.
  return rounds.slice(0, -1);
}

function faultIn({ at, lines }: Round, expected: string, came: string): Fault {
  const isSilent = lines.join('').trim() === '';
  return { at, expected, came, screen: lines, ...(isSilent && SILENCE) };
}

function unsure(round: Round, expected: string): Fault {
  const came = 'a screen that only a person can judge';
  return { at: round.at, expected, came, screen: round.lines, weight: 'unsure' };
}

function judgeGrids(findings: Findings, rounds: readonly Round[]): void {
  const gridsIn = ({ drawings }: Round): number =>
    Math.max(0, ...drawings.map(({ grids }) => grids));
  const doubtful = rounds.filter((round) => gridsIn(round) < 2);
  // The round is read as a whole, because one grid may follow each of its two shots.
  const lacking = doubtful.filter(({ lines }) => readDrawing(lines).isLacking);
  const [example] = [...lacking, ...doubtful];
  if (!example || doubtful.length <= ODD_ROUNDS) return;
  findings.fault(
    'showsGrids',
    lacking.length > rounds.length / 2
      ? faultIn(example, 'two grids', count(gridsIn(example), 'grid'))
      : unsure(example, 'two grids'),
  );
}

/** What a round says beside its grids, less the cells and counts that differ from turn to turn. */
function wordsOf({ lines, drawings }: Round): string {
  const rest = drawings.flatMap((drawing) => drawing.rest);
  const margins = lines.flatMap((line) => (rest.includes(line) ? [] : (line.match(WORD) ?? [])));
  const text = [...rest, ...margins].join(' ');
  return text
    .replace(/\b[A-J]\s?\d+\b|\b[A-J]\b|\d+/gi, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function judgeNarration(findings: Findings, rounds: readonly Round[]): void {
  const expected = 'a line that tells a hit from a miss';
  const told = rounds.map((round) => ({ ...round, words: wordsOf(round) }));
  const alike = told.filter(({ isHit, words }) =>
    told.some((other) => other.isHit !== isHit && other.words === words),
  );
  const unclear = told.filter(({ isHit, words }) => !(isHit ? HIT_WORDS : MISS_WORDS).test(words));
  const example = alike.find(({ isHit }) => isHit);
  if (example && alike.length >= FEWEST_ROUNDS) {
    findings.fault('narrates', faultIn(example, expected, 'the same words after both'));
  } else if (unclear[0] && unclear.length > ODD_ROUNDS) {
    findings.fault('narrates', unsure(unclear[0], expected));
  }
}

/** Judges what the client showed its player. It fails only where no way of drawing could do. */
export function judgeDisplay(findings: Findings): void {
  if (!findings.conversation.plan.watchesScreen) return;
  const rounds = roundsOf(findings).filter(({ drawings }) => drawings.length > 0);
  if (rounds.length < FEWEST_ROUNDS) return;
  findings.show('showsGrids', 'narrates');
  judgeGrids(findings, rounds);
  judgeNarration(findings, rounds);
}
