import * as assert from 'uvu/assert';
import { pick, seededRandom } from '../../dist/game/random.js';
import { follow } from '../../dist/inspect/playground/follow.js';
import { parseLink } from '../../dist/inspect/playground/link.js';
import { Timeline } from '../../dist/inspect/playground/timeline.js';

/** As the page opens a link. */
export function openLink(fragment) {
  const link = parseLink(fragment);
  assert.is(link.reason, undefined, fragment);
  const { script, step, notice } = follow(link.value);
  const timeline = new Timeline(script);
  timeline.goTo(step);
  return { timeline, notice };
}

export const stepOn = (timeline, steps) => timeline.goTo(timeline.run.steps + steps);
export const act = (timeline, verb, party, what = '') => timeline.act({ verb, party, what });

const LINES = [
  ...['HELLO', 'FIRE:A1', 'MISS:A1', 'NEW PLAYER:5999', 'RESIGN', 'LEAVE', 'PING', 'TURN:1'],
  ...['GAME OVER:1:SUNK', 'ERROR:SHUTDOWN:Bye', 'ERROR:BAD_CELL:No', 'SAY:hi', 'JOIN'],
];

function possibleMoves({ agenda, lan, parties }, random) {
  const line = pick(LINES, random);
  return [
    ...agenda.heads.flatMap(({ party, name, row }) =>
      (row ? ['now', 'drop', 'delay'] : ['now']).map((verb) => [verb, party, name]),
    ),
    ...lan.sockets.flatMap(({ party, link }) => [
      [pick(['cut', 'mute'], random), party, `${link}`],
      ['say', party, `${link} ${line}`],
    ]),
    ...parties.flatMap(({ part: { name, role } }) => {
      if (role === 'referee') return [];
      return [role === 'player' ? ['quit', name] : ['say', name, `0 ${line}`]];
    }),
  ];
}

/** Yields the run after each step of a reader who meddles at random, at about `share` of the steps. */
export function* meddledRun(scenario, seed, share) {
  const timeline = new Timeline({ scenario, seed, moves: [] });
  const random = seededRandom(seed);
  for (let step = 0; step < 120; step++) {
    if (random() < share) act(timeline, ...pick(possibleMoves(timeline.run, random), random));
    else stepOn(timeline, 1);
    yield timeline.run;
  }
}
