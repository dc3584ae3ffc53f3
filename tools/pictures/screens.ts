// The terminal's screens, each with the keys that lead to it.
import { newGame, withShot } from '../../game/game.js';
import { CLASSIC, MINI, SALVO } from '../../game/rules.js';
import { isSinking } from '../../game/shot.js';
import {
  ANY_REFEREE,
  LOUNGE_OFFERS,
  planOn,
  soloPlan,
  type Plan,
} from '../../machines/app/plan.js';
import type { View } from '../../machines/app/view.js';
import { storeWithHistory } from './kept-games.js';
import { Stage, type Person } from './stage.js';

const SEED = 7;
const LARGE_WINDOW = { columns: 120, rows: 36 };
const MID_GAME_SHOTS = 22;

type Screens = AsyncGenerator<[name: string, svg: string]>;

function atSolo(rules = CLASSIC, more: Partial<Plan> = {}): Promise<Person> {
  const plan = { ...soloPlan(rules, { level: 'normal' }), seed: SEED, ...more };
  return new Stage(SEED).seat('Ann', { at: 'game', plan });
}

async function fireUntil(person: Person, isDone: (game: View) => boolean): Promise<void> {
  for (let shots = 0; !isDone(person.game()); shots++) {
    if (shots > CLASSIC.size ** 2) throw new Error('The game never came to the wanted picture.');
    await person.fire();
  }
}

function hasWreckAndHit({ theirs: { shots } }: View): boolean {
  return shots.length >= MID_GAME_SHOTS && shots.some(isSinking) && shots.at(-1)?.result === 'hit';
}

async function* menuScreens(): Screens {
  const ann = await new Stage(SEED).seat('Ann', { at: 'menu' }, storeWithHistory());
  yield ['menu', ann.picture()];
  await ann.type('s');
  yield ['settings', ann.picture()];
  await ann.press('escape');
  await ann.type('4');
  yield ['history', ann.picture()];
  await ann.press('escape');
  await ann.type('1');
  await ann.press('enter', 'enter', 'tab');
  yield ['arrange', ann.picture()];
}

async function* classicScreens(): Screens {
  const ann = await atSolo();
  await fireUntil(ann, hasWreckAndHit);
  yield ['game', ann.picture()];
  yield ['game-large', ann.picture(LARGE_WINDOW)];
  await ann.press('escape');
  yield ['escape', ann.picture()];
  await ann.press('escape');
  await fireUntil(ann, ({ ending }) => Boolean(ending));
  yield ['result', ann.picture()];

  // A trace has the shots and their answers, and no fleet.
  const { moves, player } = ann.game();
  const game = moves.reduce((sofar, { by, shot }) => withShot(sofar, by, shot), newGame(CLASSIC));
  const viewer = await new Stage(SEED).seat('Ann', { at: 'replay', games: [{ game, player }] });
  await viewer.press('down', 'down', 'down', 'down');
  yield ['replay', viewer.picture()];

  await ann.type('v');
  yield ['review-summary', ann.picture()];
  await ann.type('n');
  yield ['review-shot', ann.picture()];
}

async function* salvoScreens(): Screens {
  const ann = await atSolo(SALVO);
  await ann.enter('b2 d4 f6 h8 e5');
  await ann.enter('c7 g3 i5 a9 e9');
  await ann.enter('c3 h2 j7');
  yield ['salvo', ann.picture()];
}

async function* miniScreens(): Screens {
  const ann = await atSolo(MINI, { placesByHand: true, hasMiniGrids: true, offers: ['rematch'] });
  await ann.press('space', 'space');
  for (const cell of ['b2', 'c3', 'a4']) await ann.enter(cell);
  yield ['mini', ann.picture()];
}

async function* loungeScreens(): Screens {
  const stage = new Stage(SEED);
  const address = await stage.openReferee();
  const plan = { ...planOn({ ...ANY_REFEREE, address }), offers: LOUNGE_OFFERS };
  const enter = (name: string): Promise<Person> => stage.seat(name, { at: 'lounge', plan });
  const [ann, bob, cat] = [await enter('Ann'), await enter('Bob'), await enter('Cat')];
  await ann.enter('Good evening! Who is up for a game?');
  await cat.enter('You two start. I will play the winner.');
  await bob.enter('Here I come.');
  await bob.enter('/challenge Ann');
  yield ['lounge', ann.picture()];
  await ann.enter('/accept');
  await cat.enter('/watch Ann');
  for (let shot = 0; shot < 2 * MID_GAME_SHOTS; shot++)
    await (ann.game().phase === 'aiming' ? ann : bob).fire();
  await cat.enter('Good shot!');
  yield ['watch', cat.picture()];
}

/** They take a moment, and are always the same, so all are made at once. */
export async function screens(): Promise<Map<string, string>> {
  const pictures = new Map<string, string>();
  for (const scene of [menuScreens, classicScreens, salvoScreens, miniScreens, loungeScreens])
    for await (const [name, svg] of scene()) pictures.set(name, svg);
  return pictures;
}
