// The word that is laid across the grids for a moment when a game ends.
import type { Playing } from '../effects.js';
import { centred, overlaid, type Line, type Tone } from '../frame.js';

// prettier-ignore
const WORDS = {
  victory: [
    '█   █  ▀█▀  ▄▀▀▀  ▀▀█▀▀  ▄▀▀▀▄  █▀▀▀▄  █   █',
    '▀▄ ▄▀   █   █       █    █   █  █▄▄▄▀   ▀▄▀ ',
    ' ▀▄▀   ▄█▄  ▀▄▄▄    █    ▀▄▄▄▀  █  ▀▄    █  ',
  ],
  defeat: [
    '█▀▀▀▄  █▀▀▀  █▀▀▀  █▀▀▀  ▄▀▀▀▄  ▀▀█▀▀',
    '█   █  █▀▀   █▀▀   █▀▀   █▄▄▄█    █  ',
    '█▄▄▄▀  █▄▄▄  █     █▄▄▄  █   █    █  ',
  ],
};

/** The last sinking is seen first. */
const DELAY = 0.35;
const SPARKS = '*    .      +   .       *     +    .        ';

function sparks(columns: number, shift: number): string {
  return SPARKS.repeat(Math.ceil(columns / SPARKS.length) + 1).slice(shift, shift + columns);
}

/** `lines` with a banner inside their borders, in the middle of the first `rows`, if a game has just ended. */
export function withBanner(
  lines: readonly Line[],
  effects: readonly Playing[],
  { columns, rows, isPlain }: { columns: number; rows: number; isPlain?: boolean },
): Line[] {
  const end = effects.find(({ kind }) => kind === 'victory' || kind === 'defeat');
  if (!end || end.progress < DELAY) return [...lines];
  const isWon = end.kind === 'victory';
  const step = Math.floor(end.progress * 12);
  const edge = (shift: number): string => (isWon ? sparks(columns, shift % SPARKS.length) : '');
  const word = isPlain
    ? ['', end.kind.toUpperCase().split('').join(' '), '']
    : WORDS[isWon ? 'victory' : 'defeat'];
  const tone: Tone = !isWon ? 'fire' : step % 2 ? 'sight' : 'gold';
  const banner = [edge(7 * step), ...word, edge(11 * step + 3)].map((text): Line => [
    { text: centred(text, columns), tone, ground: 'wreck' },
  ]);
  return overlaid(lines, banner, Math.ceil((rows - banner.length) / 2), 1);
}
