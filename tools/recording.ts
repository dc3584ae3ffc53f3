// npm run recording: a real game, frame by frame, as the animated SVG at the top of the README.
import { writeFileSync } from 'node:fs';
import { createActor, fromCallback, toPromise } from 'xstate';
import { seededRandom } from '../game/random.js';
import { required } from '../game/result.js';
import { CLASSIC } from '../game/rules.js';
import { STRATEGIES } from '../game/strategies/levels.js';
import { appOn } from '../io/app/services.js';
import { EMPTY_STORE } from '../io/app/store.js';
import { patientClock } from '../io/clock.js';
import { memoryNetwork } from '../io/network/memory.js';
import { soloPlan } from '../machines/app/plan.js';
import { appView } from '../machines/app/view.js';
import type { KeyboardService } from '../machines/input/keys.js';
import { COLOURS, WEIGHTS } from '../render/ansi.js';
import { fit, SMALL_WINDOW, type Line, type Span, type Tone } from '../render/frame.js';
import { gameFrame } from '../render/frames/game.js';
import { PROJECT_ROOT } from './sources.js';

const SEED = 7;
const [WIDTH, HEIGHT, MARGIN] = [9, 19, 12];
const [INK, PAPER] = ['#ddd', '#181818'];
const FRAME_SECONDS = 0.3;
const LAST_FRAME_SECONDS = 5;

async function framesOfGame(): Promise<(readonly Line[])[]> {
  const random = seededRandom(SEED);
  const typist: KeyboardService = fromCallback(({ input: { wants }, sendBack }) => {
    if (wants !== 'answer') return;
    setImmediate(() => {
      const text = STRATEGIES.hard(app.getSnapshot().context.game.theirs.shots, random);
      sendBack({ type: 'line', text });
    });
  });
  const outside = { network: memoryNetwork(), store: EMPTY_STORE, clock: patientClock };
  const start = {
    at: 'game',
    plan: { ...soloPlan(CLASSIC, { level: 'normal' }), seed: SEED },
  } as const;
  const app = createActor(appOn(outside, typist, console.error), {
    input: { start, entropy: SEED, isInteractive: false, hasScreen: true },
  });
  // One frame for each move: the last that was drawn before the next.
  const frames: (readonly Line[])[] = [];
  app.subscribe((snapshot) => {
    const view = required(appView(snapshot).game);
    if (view.isPlaying && view.phase !== 'fired')
      frames[view.moves.length] = fit(gameFrame(view), SMALL_WINDOW);
  });
  await toPromise(app.start());
  return frames;
}

/** One of the terminal's 256 colours, none of them among the first 16. */
function colourOf(tone: Tone | undefined): string | undefined {
  const index = tone && COLOURS[tone];
  if (!index) return undefined;
  const cube = [36, 6, 1]
    .map((unit) => Math.floor((index - 16) / unit) % 6)
    .map((step) => step && 55 + 40 * step);
  return `#${(index > 231 ? [0, 0, 0].map(() => 10 * index - 2312) : cube).map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

/** Fonts leave gaps between block characters, so those are drawn: from where, and how wide. */
const BLOCKS: Readonly<Record<string, readonly [number, number]>> = {
  '█': [0, 1],
  '▐': [0.5, 0.5],
  '▌': [0, 0.5],
};

function rowSvg(line: Line): string {
  const characters = line.flatMap((span) =>
    Array.from(span.text, (text): Span => ({ ...span, text })),
  );
  const blocks: { colour: string; x: number; width: number }[] = [];
  const texts = new Map<string, { xs: number[]; text: string }>();
  function fill(colour: string, x: number, width: number): void {
    const before = blocks.find((block) => block.colour === colour && block.x + block.width === x);
    if (before) before.width += width;
    else blocks.push({ colour, x, width });
  }
  for (const [x, { text, tone, ground, isReversed }] of characters.entries()) {
    const pair = [colourOf(tone) ?? INK, colourOf(ground) ?? PAPER];
    const [ink = INK, paper = PAPER] = isReversed ? pair.reverse() : pair;
    const [from, width] = BLOCKS[text] ?? [0, 0];
    if (width > 0) fill(ink, x + from, width);
    if (paper !== PAPER && width < 1) fill(paper, from > 0 ? x : x + width, 1 - width);
    if (width > 0 || text === ' ') continue;
    const style = `fill="${ink}" class="${(tone && WEIGHTS[tone]) ?? ''}"`;
    const run = texts.get(style) ?? { xs: [], text: '' };
    texts.set(style, {
      xs: [...run.xs, x * WIDTH],
      text: run.text + text.replace(/[<&]/, (mark) => `&#${mark.charCodeAt(0)};`),
    });
  }
  return [
    ...blocks.map(
      ({ colour, x, width }) =>
        `<path fill="${colour}" d="M${x * WIDTH} 0h${width * WIDTH}v${HEIGHT}H${x * WIDTH}"/>`,
    ),
    ...Array.from(
      texts,
      ([style, { xs, text }]) => `<text ${style} y="14" x="${xs.join(' ')}">${text}</text>`,
    ),
  ].join('');
}

/** Each row is drawn once for as long as it stays the same. Where nothing moves, the last frame shows. */
function animation(frames: readonly (readonly Line[])[]): string {
  const seconds = (frames.length - 1) * FRAME_SECONDS + LAST_FRAME_SECONDS;
  const timeOf = (frame: number): string =>
    (frame < frames.length ? (frame * FRAME_SECONDS) / seconds : 1).toFixed(4);
  const rows = Array.from({ length: SMALL_WINDOW.rows }, (_, row) => {
    const pictures = frames.map((lines) => rowSvg(lines[row] ?? []));
    const starts = [...pictures.keys()].filter((frame) => pictures[frame] !== pictures[frame - 1]);
    return starts.flatMap((start, index) => {
      const end = starts[index + 1] ?? frames.length;
      const timing = `values="hidden;visible;hidden" keyTimes="0;${timeOf(start)};${timeOf(end)}" dur="${seconds.toFixed(1)}s"`;
      const shown = `<animate attributeName="visibility" calcMode="discrete" ${timing} repeatCount="indefinite"/>`;
      const place = `transform="translate(${MARGIN} ${MARGIN + row * HEIGHT})" visibility="${end === frames.length ? 'visible' : 'hidden'}"`;
      return pictures[start] ? `<g ${place}>${shown}${pictures[start]}</g>` : [];
    });
  });
  const size = `width="${SMALL_WINDOW.columns * WIDTH + 2 * MARGIN}" height="${SMALL_WINDOW.rows * HEIGHT + MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">
<style>path{shape-rendering:crispEdges}.bold{font-weight:bold}.faint{opacity:.55}</style>
<rect ${size} rx="8" fill="${PAPER}"/>
${rows.flat().join('\n')}
</svg>\n`;
}

writeFileSync(new URL('docs/game.svg', PROJECT_ROOT), animation(await framesOfGame()));
