// The input chart, in the application that prompts it and with the game that its orders reach.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells, columnOf, rowOf } from '../../dist/game/cell.js';
import { EVERY_OFFER } from '../../dist/machines/app/plan.js';
import { inputMachine } from '../../dist/machines/input/machine.js';
import { parseQuestion } from '../../dist/protocol/questions.js';
import { seatedAt, startRefereed, startSeries } from '../support/app.js';
import { startEvening } from '../support/evening.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  LEFT,
  line,
  point,
  RIGHT,
  UP,
} from '../support/machines.js';

const paste = (text) => ({ type: 'paste', text });
const placingShip = () => seatedAt('mini', { placesByHand: true });

function asPlayer1() {
  const app = startSeries();
  app.connect();
  return app;
}

function inTurn(rules, turn = 'TURN:1', plan = {}) {
  const app = seatedAt(rules, plan);
  app.client.hear(turn);
  return app;
}

for (const [name, start] of [
  ['a shot', () => inTurn('mini')],
  ['a ship', () => seatedAt('mini', { placesByHand: true }, { isInteractive: false })],
]) {
  test(`\`resign\` in place of ${name} asks for no further line, which may be meant for the menu`, () => {
    const app = start();
    const input = app.actor.getSnapshot().children.input;
    const states = [];
    input.subscribe(({ value }) => states.push(value));
    input.send(line('resign'));
    assert.is(states[0], 'Off');
    assert.match(app.client.sent(), /RESIGN$/);
  });
}

test('an open chat line does not keep the keys once its session has failed', () => {
  const app = seatedAt('mini', {}, { hasScreen: true });
  app.client.hear('TURN:2');
  const input = app.actor.getSnapshot().children.input;
  app.keyboard.send(...keys('thi'));
  assert.is(input.getSnapshot().value, 'Chatting');
  app.client.hear('ERROR:SHUTDOWN:Bye.');
  assert.equal([input.getSnapshot().value, app.keyboard.running], ['Off', []]);
});

const WAYS_TO_FIRE = [
  ['a typed cell', [...keys('b4'), 'enter'], 'B4'],
  ['a cell typed with a space', [...keys('b'), 'space', ...keys('4'), 'enter'], 'B4'],
  ['a corrected cell', [...keys('b45'), 'backspace', 'enter'], 'B4'],
  ['Space after Escape', [...keys('b4'), 'escape', 'space'], 'A1'],
  [
    'the arrows, which stop at the edges',
    [UP, LEFT, DOWN, ...Array(12).fill(RIGHT), 'space'],
    'B10',
  ],
  ['a second click on a cell', [point('C3'), point('G7'), point('G7')], 'G7'],
  ['Enter with nothing typed', [DOWN, 'enter'], 'B1'],
  ['a paste, but only with Enter,', [paste('b7'), 'enter'], 'B7'],
  ['fire b7', [...keys('fire'), 'space', ...keys('b7'), 'enter'], 'B7'],
  ['FIRE:B7', [...keys('FIRE:B7'), 'enter'], 'B7'],
  ['a line that says fire', [line('Fire at j 10')], 'J10'],
  ['a cell after an erased emoji', [...keys('b😀'), 'backspace', ...keys('2'), 'enter'], 'B2'],
  ['a good cell after a bad one', [...keys('k1'), 'enter', ...keys('a2'), 'enter'], 'A2'],
];
for (const [name, events, cell] of WAYS_TO_FIRE) {
  test(`${name} fires, on either wire`, () => {
    const [direct, refereed] = [asPlayer1(), inTurn('classic')];
    for (const { keyboard, view } of [direct, refereed]) {
      keyboard.send(...events);
      assert.equal([view().input.cursor, view().input.typed], [cell, '']);
    }
    assert.equal(
      [direct.game.written(), refereed.client.sent()],
      [`FIRE:${cell}\n`, `FIRE:${cell}`],
    );
  });
}

test('nothing fires out of turn, then or later, but the cursor keeps the choice', () => {
  const { keyboard, game, view } = asPlayer1();
  keyboard.send('space', 'space', point('G7'), point('G7'), ...keys('c3'), 'enter');
  assert.equal([view().notice.kind, view().input.typed], ['notYourTurn', '']);
  game.receive('MISS:A1\nFIRE:J10\n');
  assert.not.match(game.written(), /G7|C3/);
  assert.is(view().notice, null);
  keyboard.send('space');
  assert.match(game.written(), /FIRE:C3\n$/);
});

test('a first click does not fire, even where the cursor starts, and clears a refusal', () => {
  const { keyboard, game, view } = asPlayer1();
  keyboard.send(line('zz'));
  assert.is(view().notice.kind, 'refused');
  keyboard.send(point('A1'));
  assert.equal([game.written(), view().notice], ['', null]);
});

test('typed text is bounded, and ? toggles the hints', () => {
  const { keyboard, view } = asPlayer1();
  keyboard.send(...keys(`${'x'.repeat(50)}?`));
  assert.equal([view().input.typed.length, view().input.showsHints], [12, true]);
});

test('a question costs no turn, and can be asked out of turn', () => {
  const { keyboard, view } = asPlayer1();
  keyboard.send(line('quiet'), line(' Row B'));
  assert.equal([view().input.question, view().input.isQuiet], [{ kind: 'row', text: 'B' }, true]);
  keyboard.send(line('a1'));
  assert.is(keyboard.input.wants, 'questions');
  keyboard.send(line('last'));
  assert.is(view().input.question.kind, 'last');
  assert.is(parseQuestion('constructor'), undefined);
});

test('the end of input fails the game only when a move is needed', () => {
  const [aiming, placing, waiting] = [asPlayer1(), placingShip(), inTurn('mini', 'TURN:2')];
  for (const { keyboard } of [aiming, placing, waiting]) keyboard.send('endOfInput');
  assert.equal(
    [aiming.output(), placing.output(), waiting.output()],
    [
      { code: 'NO_SHOT', reason: 'The input ended when it was your turn to fire.' },
      { code: 'NO_INPUT', reason: 'The input ended when a move was needed.' },
      undefined,
    ],
  );
});

test('no line is taken for a stranger who has gone, or for a turn that a resume has yet to tell', () => {
  const [host, resumed] = [asPlayer1(), inTurn('mini')];
  host.game.socket.send('closed');
  resumed.drop();
  resumed.client.connect('SEAT:1:key');
  assert.equal(
    [host.keyboard.input.wants, resumed.keyboard.input.wants],
    ['questions', 'questions'],
  );
});

test('a volley is named by keys or lines, and a cell is taken back by Backspace, Escape or `undo`', () => {
  for (const takeBack of ['backspace', 'escape', line('undo')]) {
    const { keyboard, client, view } = inTurn('salvo', 'TURN:1:4');
    keyboard.send('space', RIGHT, 'space', takeBack, line('b1'), ...keys('x'), 'escape');
    assert.equal([view().volley, client.sent()], [['A1', 'B1'], '']);
    keyboard.send(...keys('j9'), 'space', ...keys('j10'), 'enter', 'escape');
    assert.is(client.sent(), 'FIRE:A1:B1:J9:J10');
  }
});

test('all 24 placements of the mini ship, and no others, can be reached by keys', () => {
  const ships = new Set();
  for (const cell of allCells(4)) {
    for (const turns of [0, 1, 2]) {
      const { keyboard, client } = placingShip();
      keyboard.send(
        ...Array(rowOf(cell)).fill(DOWN),
        ...Array(columnOf(cell)).fill(RIGHT),
        'space',
        ...Array(turns).fill(RIGHT),
        'space',
      );
      const cells = client.sent().split(':').slice(1);
      assert.is(cells[0], cell);
      ships.add(cells.sort().join());
    }
  }
  assert.is(ships.size, 24);
});

test('turning wraps both ways, Up and Down do not turn, and Escape goes back', () => {
  const shipAfter = (...events) => {
    const { keyboard, client } = placingShip();
    keyboard.send(UP, LEFT, 'space', ...events, 'space');
    return client.sent();
  };
  assert.is(shipAfter(RIGHT, RIGHT, RIGHT, UP, DOWN, DOWN), 'PLACE:A1:A2:A3');
  assert.is(shipAfter(LEFT), 'PLACE:A1:B1:C1');
  assert.is(shipAfter(RIGHT, 'escape', DOWN, 'space'), 'PLACE:B1:B2:B3');
});

test('the mini ship is placed by clicks', () => {
  const { keyboard, client, view } = placingShip();
  const click = (...cells) => keyboard.send(...cells.map(point));
  click('D4', 'D4', 'A2');
  assert.equal([view().phase, view().input.cursor], ['choosingStart', 'A2']);
  click('A2', 'C4');
  assert.equal(view().mine.fleet[0].cells, ['A2', 'B3', 'C4']);
  click('A2');
  assert.equal([client.sent(), view().input.cursor], ['PLACE:A2:B3:C4', 'A1']);
});

test('a bad ship is refused, by us or by the referee, and asked for again', () => {
  const { keyboard, client, view } = placingShip();
  keyboard.send(line('help'), line('A1 A2 A4'));
  assert.match(view().notice.reason, 'neighbours');
  keyboard.send(line('a1, a2, a3'));
  assert.equal([client.sent(), view().notice], ['PLACE:A1:A2:A3', null]);
  client.hear('ERROR:NOPE');
  assert.equal([view().phase, view().notice.reason], ['choosingStart', 'The referee says: NOPE']);
});

test('`t` takes the keys for a message, through a change of turn', () => {
  const { keyboard, client, view } = seatedAt('mini');
  keyboard.send(...keys('at'));
  assert.is(view().input.draft, undefined);
  keyboard.send('escape', ...keys('thii'), 'backspace', 'space');
  client.hear('TURN:1');
  keyboard.send(paste('x'.repeat(200)));
  assert.equal([keyboard.input.wants, view().input.draft.length], ['message', 120]);
  keyboard.send(
    'enter',
    ...keys('T'),
    'enter',
    ...keys('Tno'),
    'escape',
    line('say  bye'),
    'space',
  );
  assert.is(client.sent(), `SAY:hi ${'x'.repeat(117)} SAY:bye FIRE:A1`);
});

test('a message that the end of the game cuts short does not answer the offer of a rematch', () => {
  for (const key of ['enter', 'escape']) {
    const { keyboard, client, drop, state, view } = inTurn('mini', 'TURN:1', {
      offers: EVERY_OFFER,
    });
    keyboard.send(...keys('t'));
    client.hear('GAME OVER:1:SUNK', 'REMATCH:offer');
    drop();
    keyboard.send(...keys('done'));
    assert.equal(view().session.offers, []);
    keyboard.send(key);
    assert.equal([state(), view().session.offers], ['Session.Result', EVERY_OFFER]);
  }
});

test('an offer is taken or declined by a key or a line, and anything else asks again', () => {
  for (const [state, events] of Object.entries({
    'Session.Playing.PeerToPeer.Following': [...keys('yR'), line('yes')],
    'Session.Reviewing': [...keys('V'), line('review')],
    Menu: [...keys('m'), line('menu'), 'escape'],
    'Session.Result': keys('n'),
    Done: [...keys('q'), line('No'), line('n'), 'endOfInput'],
  })) {
    for (const event of events) {
      const app = startSeries({ offers: EVERY_OFFER });
      app.win();
      app.keyboard.send(...keys('x'), line('what?'), event);
      assert.is(app.state(), state);
    }
  }
});

test('after a game with chat, a word is chat whatever its first letter, and a key acts alone', async () => {
  const { play } = startEvening();
  const [ann, bob] = [await play('Ann'), await play('Bob')];
  await bob.signal('interrupt', { isKey: true });
  await ann.send('space');
  await ann.signal('interrupt', { isKey: true });
  await ann.send('space');
  await ann.signal('interrupt', { isKey: true });
  await bob.send(...keys('x'));
  await bob.signal('interrupt', { isKey: true });
  await bob.send(...keys('r'));
  const messages = ['no', 'my turn', 'you win', 'very good', 'quite a game', 'thanks', 'y u no'];
  for (const text of messages) await ann.chat(text);
  await ann.send(...keys('y'), { type: 'paste', text: 'es!' }, 'enter');
  await ann.press('t');
  await ann.chat('yes');
  await ann.send(...keys('q'), 'escape', { type: 'paste', text: 'again?' }, 'enter', line('who'));
  assert.equal(bob.said().match(/(?<=says to you: ).*/g), [...messages, 'yes!', 'yes', 'again?']);
  assert.equal([ann.state(), ann.shown().reply.kind], ['Session.Result', 'refused']);
  await ann.send(...keys('y'), 'enter', 'escape', ...keys('so'));
  await bob.press('y');
  await ann.chat('on');
  assert.match(bob.screen(), /Bob against Ann[^]*says: soon/);
});

test('in a game of the lounge, what no cell starts with is chat, and a slash starts a command', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.chat('/challenge bob');
  await bob.send('enter');
  for (const text of ['1 sec', ':)']) await ann.chat(text);
  await ann.send(...keys('b'));
  await ann.command('/who');
  assert.match(ann.screen(), 'That works only in the lounge itself.');
  await ann.chat('2b');
  await ann.command('/resign');
  assert.equal(bob.said().match(/(?<=says: ).*/g), ['1 sec', ':)']);
  assert.match(bob.screen(), /Their shot B2[^]*You won by forfeit/);
  await ann.command('/resign');
  assert.match(ann.screen(), 'You have no game to resign.');
});

test('a message does not place the mini ship, and a spectator cannot resign', async () => {
  const { enter } = startEvening();
  const ann = await enter('Ann', {}, { placesByHand: true });
  const [bob, cat] = [await enter('Bob'), await enter('Cat')];
  await ann.chat('/challenge bob');
  await bob.send('enter');
  await ann.chat('2 mins');
  await ann.chat('i am slow');
  assert.equal(bob.said().match(/(?<=says: ).*/g), ['2 mins', 'i am slow']);
  assert.match(ann.screen(), 'Arrange your fleet');
  await cat.chat('/watch ann');
  await cat.command('/resign');
  assert.match(cat.screen(), /Watching[^]*You have no game to resign/);
});

test('words in place of a cell are told how to chat, in turn and out of it, and cost no turn', async () => {
  const { play } = startEvening();
  const [ann, bob] = [await play('Ann'), await play('Bob')];
  for (const player of [ann, bob]) {
    await player.chat('good luck');
    assert.match(player.screen(), '"good luck" is not a cell. To chat, press T first.');
  }
  await ann.chat('fire at b2');
  assert.match(bob.screen(), 'Their shot B2');
});

test('in a game of the lounge, words are chat with no key before them, and keep their first letter', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.chat('/challenge bob');
  await bob.send('enter');
  for (const words of ['thanks', 'good luck', 'I see', 'fine', 'a hit?']) {
    await ann.chat(words);
    assert.match(bob.screen(), `says: ${words}`);
  }
  await ann.send(paste('well played'), 'enter');
  assert.match(bob.screen(), 'says: well played');
  await ann.press('t');
  await ann.chat('ok');
  assert.match(bob.screen(), 'says: ok');
  bob.keyboard.send(...keys('t'));
  await ann.chat('fire at b2');
  await bob.send('escape', paste('a1'), 'enter');
  assert.match(bob.screen(), /Your shot A1[^]*Their shot B2|Their shot B2[^]*Your shot A1/);
});

test('a key that was meant for the computer fires no blind shot in the game that breaks in', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.chat('/challenge bob');
  await ann.chat('/computer classic');
  await ann.send(...keys('b2'));
  await bob.send('enter');
  await ann.send('enter', 'space');
  assert.match(ann.screen(), 'This is a new game, against a person.');
  assert.not.match(bob.screen(), 'Their shot');
  await ann.send(RIGHT, 'space');
  assert.match(bob.screen(), 'Their shot A2');
});

test('the game after the one that broke in fires at once, even if that one had no shot', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.chat('/challenge bob');
  await ann.chat('/computer classic');
  await bob.send('enter');
  await bob.signal('interrupt', { isKey: true });
  await bob.send(...keys('r'));
  await ann.send('escape');
  await ann.chat('/computer classic');
  await ann.send('space');
  assert.match(ann.screen(), 'Your shot A1');
});

test('a message outlasts the question whether to resign', async () => {
  const { play } = startEvening();
  const [ann, bob] = [await play('Ann'), await play('Bob')];
  await ann.send(...keys('tgood'));
  await ann.signal('interrupt', { isKey: true });
  await ann.send('escape');
  await ann.chat(' luck');
  assert.match(bob.screen(), 'says: good luck');
});

test('a spectator in line mode is given every line as it comes, and none after `accept`', async () => {
  const { play, pipe, enter, wait } = startEvening();
  const [, , cat] = [await play('Ann'), await play('Bob'), await pipe('Cat')];
  await cat.type('watch Ann', 'A1', 'standings');
  assert.equal([cat.keyboard.input.wants, /Standings/.test(cat.said())], ['answer', true]);
  await cat.type('accept');
  assert.equal(cat.keyboard.running, []);
  await wait(1000);
  await cat.type('lounge');
  assert.is(cat.state(), 'Lounge.Asking');
  await cat.type('computer classic', 'lounge');
  assert.is(cat.state(), 'Lounge.Asking');
  const dan = await enter('Dan');
  await dan.click('person Ann');
  await dan.press('y');
  await dan.chat('es!');
  assert.match(cat.said(), 'Dan says: yes!');
});

test('the list that Escape opens waits while the game goes on, and loses no typing', () => {
  const { keyboard, client, view } = inTurn('classic', 'TURN:2');
  keyboard.send('escape', DOWN, 'tab', UP);
  client.hear('MISS:2:A1', 'TURN:1');
  assert.equal([view().input.ways, view().input.way], [['carryOn', 'resign', 'menu'], 1]);
  keyboard.send('escape', 'escape', 'enter', 'escape', { type: 'button', name: 'carryOn' });
  keyboard.send('escape', ...keys('b2'), 'enter');
  assert.is(client.sent(), 'FIRE:B2');
  keyboard.send('escape');
  client.hear('GAME OVER:1:FORFEIT', 'ERROR:SHUTDOWN:Bye.');
  assert.is(view().input.ways, undefined);
  const resigner = inTurn('mini');
  resigner.keyboard.send('escape', DOWN, 'space');
  assert.is(resigner.client.sent(), 'RESIGN');
});

test('a ship that is being turned stays so through a message', () => {
  const { keyboard, client } = placingShip();
  keyboard.send('space', RIGHT, ...keys('thi'), 'enter', 'space');
  assert.is(client.sent(), 'SAY:hi PLACE:A1:B2:C3');
});

test('in line mode `quiet` acts before the first grid', () => {
  const app = startRefereed({}, { hasScreen: false });
  app.tokenStore.send({ type: 'claimed', token: null });
  assert.is(app.keyboard.input.wants, 'quiet');
  app.keyboard.send(line('quiet'));
  app.client.connect('RULES:classic', 'SEAT:1:key', 'TURN:1');
  assert.match(
    app.speech().join('\n'),
    /The grids are off[^]*Waiting for your opponent\.\nYour turn/,
  );
});

test('these tests take every transition', () => assertEveryTransitionTaken(inputMachine));

test.run();
