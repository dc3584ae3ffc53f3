import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { menuMachine, menuView } from '../../dist/machines/menu.js';
import { plainText } from '../../dist/render/frame.js';
import { menuFrame, speakMenu } from '../../dist/render/menu.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  line,
  logicOf,
  spy,
  start,
  UP,
} from '../support/machines.js';

function startMenu(...orders) {
  const fakes = { captain: spy(), browser: spy() };
  const menu = start(menuMachine.provide({ actors: logicOf(fakes) }), {
    levels: ['easy', 'normal'],
    games: ['g1'],
  });
  fakes.captain.send(...orders);
  return { ...menu, ...fakes, view: () => menuView(menu.actor.getSnapshot()) };
}

test('each entry leads to its command, by numbers, arrows or typed lines', () => {
  const cases = [
    [keys('x121'), 'solo --rules salvo --level easy'],
    [['enter', UP, UP, 'space', 'enter'], 'solo --rules mini --level normal'],
    [['1', 'Classic', ' 2 '].map(line), 'solo --rules classic --level normal'],
    [['2', '1'].map(line), 'lan'],
    [keys('22'), 'play --serve'],
    [[DOWN, DOWN, 'enter'], 'resume'],
    [['4', '1'].map(line), 'review g1'],
  ];
  for (const [orders, command] of cases)
    assert.is(
      startMenu(...orders)
        .context()
        .args.join(' '),
      command,
    );
});

test('every page goes back by Escape or `back`, and is left by `quit`', () => {
  const pages = { '': 'Done', 1: 'Main', 11: 'ChoosingRules', 2: 'Main', 4: 'Main', 5: 'Main' };
  for (const [path, before] of Object.entries(pages)) {
    for (const back of ['escape', line('back')])
      assert.match(startMenu(...keys(path), back).state(), before);
    for (const leave of [line('quit'), ...keys('q'), 'endOfInput']) {
      const menu = startMenu(...keys(path), leave);
      assert.equal([menu.state(), menu.context().args], ['Done', null]);
    }
  }
});

test('referees are listed on the LAN page as they come and go, in both modes', () => {
  const menu = startMenu(line('2'), line('9'));
  const advert = (name) => ({ name, host: '10.0.0.2', port: 4444, rules: 'salvo' });
  menu.browser.send(
    { type: 'found', advert: advert('old') },
    { type: 'gone', name: 'old' },
    { type: 'found', advert: advert('den') },
  );
  const facts = { games: [] };
  const said = menu.snapshots
    .map(menuView)
    .flatMap((view, at, views) => speakMenu(view, facts, views[at - 1]));
  assert.equal(said.slice(-3), [
    'Type a number from 1 to 3.',
    '4. Join 10.0.0.2:4444, which runs salvo (old)',
    '4. Join 10.0.0.2:4444, which runs salvo (den)',
  ]);
  assert.match(
    plainText(menuFrame(menu.view(), facts).lines).join('\n'),
    /4 {2}Join 10.0.0.2:4444.*den/,
  );
  menu.captain.send(...keys('4'));
  assert.equal([menu.context().args, menu.browser.running], [['play', '10.0.0.2', '4444'], []]);
});

test('these tests take every transition', () => assertEveryTransitionTaken(menuMachine));

test.run();
