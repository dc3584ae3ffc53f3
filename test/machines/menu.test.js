import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { menuMachine, menuView } from '../../dist/machines/app/menu.js';
import {
  ANY_REFEREE,
  LAN_REFEREE,
  lanWire,
  LOUNGE_OFFERS,
  planOn,
  soloPlan,
} from '../../dist/machines/app/plan.js';
import { DEFAULT_SETTINGS } from '../../dist/machines/app/settings.js';
import { plainText } from '../../dist/render/frame.js';
import { menuFrame, speakMenu } from '../../dist/render/menu.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  LEFT,
  line,
  logicOf,
  RIGHT,
  spy,
  start,
  UP,
} from '../support/machines.js';

const INPUT = { settings: DEFAULT_SETTINGS, userName: 'ann' };
const KEPT = { id: 'g1' };
const game = (plan) => ({ at: 'game', plan });

const startMenu = (...orders) => startMenuWith(INPUT, ...orders);

function startMenuWith(input, ...orders) {
  const fakes = { keyboard: spy(), history: spy() };
  const menu = start(menuMachine.provide({ actors: logicOf(fakes) }), input);
  fakes.history.send({ type: 'listed', history: { games: [KEPT] } });
  fakes.keyboard.send(...orders);
  return { ...menu, ...fakes, view: () => menuView(menu.actor.getSnapshot()) };
}

test('a player who steps back from a new game finds its rules and its level selected', () => {
  const settings = { ...DEFAULT_SETTINGS, rules: 'mini', level: 'hard' };
  const menu = startMenuWith({ settings, opensLevels: true }, 'enter');
  assert.equal(menu.output(), game(soloPlan(MINI, { level: 'hard' })));
});

test('the screen cuts no entry short', () => {
  for (const path of ['', '1', '11', 's']) {
    const view = startMenu(...keys(path)).view();
    const screen = plainText(menuFrame(view).lines).join('\n');
    const entries = speakMenu(view).filter((text) => /^\d\./.test(text));
    assert.is(entries.length, view.entries.length);
    for (const entry of entries) assert.match(screen, entry.split(/: |^\d\. /).at(-1));
  }
});

test('the lists of games turn to older ones, and give the time of each', () => {
  const games = Array.from({ length: 10 }, (_, index) => ({
    ...{ id: `g${index}`, rules: 'classic', against: 'computer', opponent: 'adaptive' },
    ...{ result: 'unfinished', shots: 10 + index },
  }));
  const history = { games, times: { g8: '2026-12-25 10:00' } };
  function open(input, ...orders) {
    const fakes = { keyboard: spy(), history: spy() };
    const menu = start(menuMachine.provide({ actors: logicOf(fakes) }), { ...INPUT, ...input });
    fakes.history.send({ type: 'listed', history });
    fakes.keyboard.send(...orders);
    return { ...menu, view: () => menuView(menu.actor.getSnapshot()) };
  }
  const [first, second, again] = ['4', '40', '400'].map((path) =>
    open({ isInteractive: true }, ...keys(path)).view(),
  );
  assert.equal(speakMenu(first).slice(-3, -1), ['9. Back', '10. Older games']);
  assert.match(
    speakMenu(second, first).join('\n'),
    /^1\. .*18 shots: 2026-12-25 10:00\n.*\n3\. Back\n4\. The newest/,
  );
  assert.match(plainText(menuFrame(second).lines).join('\n'), '18 shots  2026-12-25 10:00');
  assert.equal(again.entries, first.entries);
  const back = open({}, ...keys('40'), 'escape').view();
  assert.equal([back.page, back.entries], ['history', first.entries]);
  assert.equal(open({ isInteractive: true }, ...keys('302')).output(), { at: 'resume', id: 'g9' });
  assert.equal(open({}, line('3')).output(), { at: 'resume' });
  assert.equal(open({ reviewed: 'g9' }, 'enter').output(), { at: 'keptGame', id: 'g9' });
});

test('each entry leads to its start, by numbers, arrows or typed lines', () => {
  const cases = [
    [keys('x121'), game(soloPlan(SALVO, { level: 'easy' }))],
    [['enter', UP, UP, 'space', 'enter'], game(soloPlan(MINI, { level: 'normal' }))],
    [['1', 'Classic', ' 2 '].map(line), game(soloPlan(CLASSIC, { level: 'normal' }))],
    [[line('7')], game(planOn(lanWire()))],
    [
      keys('2'),
      {
        at: 'lounge',
        plan: { ...planOn({ ...ANY_REFEREE, server: LAN_REFEREE }), offers: LOUNGE_OFFERS },
        seeks: true,
      },
    ],
    [[line('6')], null],
    [[DOWN, DOWN, 'enter'], { at: 'resume' }],
    [['4', '1'].map(line), { at: 'keptGame', id: 'g1' }],
  ];
  for (const [orders, chosen] of cases) assert.equal(startMenu(...orders).output(), chosen);
});

test("a screen does not take line mode's numbers for the entries that it shows with a letter", () => {
  for (const digit of '678') assert.match(startMenu(...keys(digit)).state(), 'Main');
});

test('every page goes back by Escape or `back`, and is left by `quit`', () => {
  const pages = { '': 'Done', 1: 'Main', 11: 'ChoosingRules', 4: 'Main', 5: 'Main', s: 'Main' };
  for (const [path, before] of Object.entries(pages)) {
    for (const back of ['escape', line('back')])
      assert.match(startMenu(...keys(path), back).state(), before);
    for (const leave of [line('quit'), ...keys('q'), 'endOfInput']) {
      const menu = startMenu(...keys(path), leave);
      assert.equal([menu.state(), menu.output()], ['Done', null]);
    }
  }
});

test('a line that names no entry asks again', () => {
  const [before, after] = [startMenu(), startMenu(line('9'))].map(({ view }) => view());
  assert.equal(
    [speakMenu(after, before), speakMenu(after, after)],
    [['Type a number from 1 to 8.'], []],
  );
});

test('the settings are changed by Enter, a number, Left and Right, and the pages open on them', () => {
  const { keyboard, view } = startMenu(...keys('s'), RIGHT, DOWN, LEFT, DOWN, RIGHT, 'enter');
  keyboard.send(...keys('46'));
  const changes = { rules: 'mini', level: 'adaptive', bell: false, effects: false };
  assert.equal([view().settings, view().selected], [{ ...DEFAULT_SETTINGS, ...changes }, 5]);
  keyboard.send(DOWN, LEFT, 'escape', ...keys('1'));
  assert.is(view().entries[view().selected].name, 'mini');
  keyboard.send('enter');
  assert.is(view().entries[view().selected].name, 'adaptive');
});

test('the name starts as the login name, and no letter of a new one is a key', () => {
  const { keyboard, view } = startMenu(...keys('s'));
  const screen = () => plainText(menuFrame(view()).lines).join('\n');
  keyboard.send('enter', ...keys('q'), 'escape', 'enter', 'enter');
  assert.match(screen(), 'Name: ann');
  keyboard.send('enter', ...keys('Q1x'), 'backspace', 'space', {
    type: 'paste',
    text: 'é:'.repeat(20),
  });
  assert.match(screen(), /Name: Q1 é:.*_/);
  keyboard.send('enter');
  assert.is(view().settings.name, `Q1${' é'.repeat(11)}`);
  keyboard.send('enter', 'endOfInput');
  assert.is(view(), null);
});

test('line mode says each change, and takes `quiet` on the first page', () => {
  const { keyboard, view } = startMenu();
  const answer = (text) => {
    const before = view();
    keyboard.send(line(text));
    return speakMenu(view(), before).join('\n');
  };
  assert.is(answer('quiet'), 'Quiet: on.');
  assert.match(answer('settings'), /1\. Name: ann\n[^]*5\. Quiet: on/);
  assert.equal(['name', 'quit', 'bell'].map(answer), [
    'Type your new name.',
    'Name: quit.',
    'Bell: off.',
  ]);
});

test('at a terminal, `back` and `menu` are no new name', () => {
  for (const [word, page] of [
    ['back', 'settings'],
    ['menu', 'main'],
  ]) {
    const lines = ['settings', 'name', word].map(line);
    const view = startMenuWith({ ...INPUT, isInteractive: true }, ...lines).view();
    assert.equal([view.page, view.settings, view.draft], [page, DEFAULT_SETTINGS, null]);
  }
});

test('at a terminal, `resign` is no new name, and the name is asked for again', () => {
  const lines = ['settings', 'name', 'resign', 'Bob'].map(line);
  const view = startMenuWith({ ...INPUT, isInteractive: true }, ...lines).view();
  assert.equal([view.settings.name, view.refusedWord], ['Bob', 'resign']);
});

test('these tests take every transition', () => assertEveryTransitionTaken(menuMachine));

test.run();
