// A real game, frame by frame, as the animated SVG at the top of the README.
import { createActor, fromCallback, toPromise } from 'xstate';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { STRATEGIES } from '../../game/strategies/levels.js';
import { appOn } from '../../io/app/services.js';
import { EMPTY_STORE } from '../../io/app/store.js';
import { patientClock } from '../../io/clock.js';
import { memoryNetwork } from '../../io/network/memory.js';
import { soloPlan } from '../../machines/app/plan.js';
import { appView, type View } from '../../machines/app/view.js';
import type { KeyboardService } from '../../machines/input/keys.js';
import { EFFECT_MS, effectsBetween } from '../../render/effects.js';
import { fit, type Line } from '../../render/frame.js';
import { gameFrame } from '../../render/frames/game.js';
import { changesSvg, windowSvg } from './svg.js';

const SEED = 7;
/** The smallest in which the ships are pictures. */
const WINDOW = { columns: 112, rows: 34 };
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

/** Each frame is laid over those before it. Where nothing moves, they all show, and so the last. */
function animation(frames: readonly (readonly Line[])[]): string {
  const seconds = (frames.length - 1) * FRAME_SECONDS + LAST_FRAME_SECONDS;
  const layers = frames.map((lines, index) => {
    const start = ((index * FRAME_SECONDS) / seconds).toFixed(4);
    const timing = `values="hidden;visible" keyTimes="0;${start}" dur="${seconds.toFixed(1)}s"`;
    const shown = `<animate attributeName="visibility" calcMode="discrete" ${timing} repeatCount="indefinite"/>`;
    return `<g>${shown}${changesSvg(lines, frames[index - 1] ?? [], WINDOW)}</g>`;
  });
  return windowSvg(layers.join('\n'), WINDOW);
}

export async function recording(): Promise<string> {
  return animation(framesOf(await viewsOfGame()));
}
