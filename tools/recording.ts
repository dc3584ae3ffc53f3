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
import { appView, type View } from '../machines/app/view.js';
import type { KeyboardService } from '../machines/input/keys.js';
import { COLOURS, WEIGHTS } from '../render/ansi.js';
import { EFFECT_MS, effectsBetween } from '../render/effects.js';
import { fit, type Line, type Span, type Tone } from '../render/frame.js';
import { gameFrame } from '../render/frames/game.js';
import { PROJECT_ROOT } from './sources.js';

const SEED = 7;
/** The smallest in which the ships are pictures. */
const WINDOW = { columns: 112, rows: 34 };
const [WIDTH, HEIGHT, BASELINE, MARGIN] = [8, 16, 12, 12];
const [INK, PAPER] = ['#ddd', '#181818'];
const FRAME_SECONDS = 0.15;
const [FIRST_STAGE_MS, STAGE_MS] = [200, 200];
const LAST_FRAME_SECONDS = 5;

/** One for each move: the last that was shown before the next. */
async function viewsOfGame(): Promise<View[]> {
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
  const views: View[] = [];
  app.subscribe((snapshot) => {
    const view = required(appView(snapshot).game);
    if (view.isPlaying && view.phase !== 'fired') views[view.moves.length] = view;
  });
  await toPromise(app.start());
  return views;
}

/** Each view, after as many stages of its effects as their time allows. */
function framesOf(views: readonly View[]): (readonly Line[])[] {
  return views.flatMap((view, index) => {
    const started = effectsBetween(view, views[index - 1]);
    const frames: (readonly Line[])[] = [];
    for (let ms = FIRST_STAGE_MS; ; ms += STAGE_MS) {
      const effects = started
        .map((effect) => ({ ...effect, progress: ms / EFFECT_MS[effect.kind] }))
        .filter(({ progress }) => progress < 1);
      frames.push(fit(gameFrame(view, WINDOW, { effects }), WINDOW));
      if (effects.length === 0) return frames;
    }
  });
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

type Box = readonly [x: number, y: number, width: number, height: number];

/** Fonts leave gaps between these characters, so each of their parts is drawn. */
const PARTS: readonly (readonly [characters: string, Box])[] = [
  ['█▀', [0, 0, WIDTH, HEIGHT / 2]],
  ['█▄', [0, HEIGHT / 2, WIDTH, HEIGHT / 2]],
  ['▏', [0, 0, 1, HEIGHT]],
  ['▁', [0, HEIGHT - 1, WIDTH, 1]],
  ['─┬┼┴┐┤┘', [0, HEIGHT / 2, WIDTH / 2, 1]],
  ['─┬┼┴┌├└', [WIDTH / 2, HEIGHT / 2, WIDTH / 2, 1]],
  ['│├┼┤└┴┘', [WIDTH / 2, 0, 1, HEIGHT / 2]],
  ['│├┼┤┌┬┐', [WIDTH / 2, HEIGHT / 2, 1, HEIGHT / 2]],
];

/** Boxes by colour. One that carries on from the last is joined to it. */
class Layer {
  readonly #boxes = new Map<string, Box[]>();

  add(colour: string, [x, y, width, height]: Box): void {
    const boxes = this.#boxes.get(colour) ?? [];
    this.#boxes.set(colour, boxes);
    const at = boxes.findLastIndex(
      (box) => box[0] + box[2] === x && box[1] === y && box[3] === height,
    );
    const before = boxes[at];
    if (before) boxes[at] = [before[0], y, before[2] + width, height];
    else boxes.push([x, y, width, height]);
  }

  toSvg(): string {
    return Array.from(this.#boxes, ([colour, boxes]) => {
      const outlines = boxes.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}H${x}`);
      return `<path fill="${colour}" d="${outlines.join('')}"/>`;
    }).join('');
  }
}

function charactersOf(line: Line = []): Span[] {
  const characters = line.flatMap((span) =>
    Array.from(span.text, (text): Span => ({ ...span, text })),
  );
  return Array.from({ length: WINDOW.columns }, (_, column) => characters[column] ?? { text: ' ' });
}

function lookOf({ text, tone, ground, isReversed }: Span = { text: '' }): string {
  return [text, tone, ground, Boolean(isReversed)].join();
}

/** Paints the characters that differ from the frame before, as a terminal would. */
function changesSvg(lines: readonly Line[], before: readonly Line[]): string {
  const [grounds, shapes] = [new Layer(), new Layer()];
  const texts = new Map<string, { xs: number[]; text: string }>();
  for (let row = 0; row < WINDOW.rows; row++) {
    const old = charactersOf(before[row]);
    for (const [column, span] of charactersOf(lines[row]).entries()) {
      if (lookOf(span) === lookOf(old[column])) continue;
      const { text, tone, ground, isReversed } = span;
      const [x, y] = [column * WIDTH, row * HEIGHT];
      const pair = [colourOf(tone) ?? INK, colourOf(ground) ?? PAPER];
      const [ink = INK, paper = PAPER] = isReversed ? pair.reverse() : pair;
      const parts = PARTS.filter(([characters]) => characters.includes(text));
      grounds.add(paper, [x, y, WIDTH, HEIGHT]);
      for (const [, [left, top, width, height]] of parts)
        shapes.add(ink, [x + left, y + top, width, height]);
      if (parts.length > 0 || text === ' ') continue;
      const style = `fill="${ink}" class="${(tone && WEIGHTS[tone]) ?? ''}" y="${y + BASELINE}"`;
      const run = texts.get(style) ?? { xs: [], text: '' };
      const escaped = text.replace(/[<&]/, (mark) => `&#${mark.charCodeAt(0)};`);
      texts.set(style, { xs: [...run.xs, x], text: run.text + escaped });
    }
  }
  const written = Array.from(
    texts,
    ([style, { xs, text }]) => `<text ${style} x="${xs.join(' ')}">${text}</text>`,
  );
  return grounds.toSvg() + shapes.toSvg() + written.join('');
}

/** Each frame is laid over those before it. Where nothing moves, they all show, and so the last. */
function animation(frames: readonly (readonly Line[])[]): string {
  const seconds = (frames.length - 1) * FRAME_SECONDS + LAST_FRAME_SECONDS;
  const layers = frames.map((lines, index) => {
    const start = ((index * FRAME_SECONDS) / seconds).toFixed(4);
    const timing = `values="hidden;visible" keyTimes="0;${start}" dur="${seconds.toFixed(1)}s"`;
    const shown = `<animate attributeName="visibility" calcMode="discrete" ${timing} repeatCount="indefinite"/>`;
    return `<g>${shown}${changesSvg(lines, frames[index - 1] ?? [])}</g>`;
  });
  const size = `width="${WINDOW.columns * WIDTH + 2 * MARGIN}" height="${WINDOW.rows * HEIGHT + 2 * MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">
<style>path{shape-rendering:crispEdges}.bold{font-weight:bold}.faint{opacity:.55}</style>
<rect ${size} rx="8" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN})">
${layers.join('\n')}
</g>
</svg>\n`;
}

writeFileSync(new URL('docs/game.svg', PROJECT_ROOT), animation(framesOf(await viewsOfGame())));
