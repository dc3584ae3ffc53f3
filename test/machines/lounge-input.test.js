// The lounge's keys, in the application and on its screen.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MINI } from '../../dist/game/rules.js';
import { LAN_REFEREE } from '../../dist/machines/app/plan.js';
import { loungeInputMachine, REACTION_MS } from '../../dist/machines/input/lounge.js';
import { encodeText } from '../../dist/protocol/peer-text.js';
import { asAscii } from '../../dist/render/ansi.js';
import { appFrame } from '../../dist/render/app.js';
import { fits, plainText, widthOf } from '../../dist/render/frame.js';
import { loungePlan, startEvening } from '../support/evening.js';
import { assertEveryTransitionTaken, DOWN, keys, LEFT, RIGHT, UP } from '../support/machines.js';

async function annAndBob() {
  const evening = startEvening();
  const ann = await evening.enter('Ann');
  const bob = evening.connect('LOUNGE:Bob');
  await evening.settle();
  bob.heard();
  return { ...evening, ann, bob };
}

test('the arrows pick a person, the rules and a clock, and the same name takes the challenge back', async () => {
  const { ann, bob } = await annAndBob();
  await ann.send(UP, 'enter', 'escape');
  assert.match(ann.screen(), /▶ +Bob/);
  await ann.send('enter', DOWN, DOWN, 'enter', 'enter');
  assert.match(
    ann.screen(),
    /Challenge Bob to which game\?[^]*Classic[^]*Salvo[^]*▶ +Mini[^]*Clock: none/,
  );
  await ann.send(LEFT, LEFT, DOWN, 'enter', RIGHT, RIGHT, UP, UP, 'enter');
  assert.is(bob.heard(), 'OFFER:Ann:Bob:salvo:10');
  await ann.send(UP);
  assert.match(ann.screen(), /▶ +Bob +has your challenge[^]*Enter takes it back/);
  await ann.send('enter');
  assert.is(bob.heard(), 'CANCELLED:Ann:Bob:withdrawn');
});

test('the games, the people and the chat are in panels that fill 80x24, however the list scrolls', async () => {
  const { ann, connect, settle } = await annAndBob();
  for (let person = 1; person <= 20; person++) connect(`LOUNGE:Guest${person}`);
  await settle();
  const rows = () => plainText(appFrame(ann.shown(), { columns: 80, rows: 24 }).lines).map(asAscii);
  assert.match(
    rows().join('\n'),
    /\+- Games -[^]*\+- People: 22 -+ Won Lost \+[^]*\+- Chat -[^]*\+- Say: /,
  );
  for (let step = 0; step < 25; step++) {
    const panels = rows().slice(3);
    assert.equal([panels.length, panels.findIndex((row) => row.includes(' Chat '))], [20, 13]);
    for (const row of panels) assert.match(row, /^[+|][ -~]{77}[+|]$/);
    assert.is(panels.filter((row) => row.startsWith('| >')).length, 1);
    ann.keyboard.send(DOWN);
  }
});

test('the next free player is asked for and given up, and the computer has its levels', async () => {
  const { ann, bob } = await annAndBob();
  await ann.send('enter');
  assert.match(ann.screen(), /▶ +Stop waiting/);
  await ann.send('enter', 'tab', 'enter', RIGHT, UP, UP, 'enter');
  assert.is(
    bob.heard(),
    'PERSON:Ann:seeking:0:0:0 PERSON:Ann:free:0:0:0 PERSON:Ann:free:0:0:0:computer',
  );
  assert.match(ann.screen(), /against the computer \(hard\)[^]*Aircraft Carrier/);
  await ann.send('space', 'escape', UP, 'enter');
  assert.match(ann.screen(), /Carry on +classic against the computer \(hard\), 1 shot/);
  await ann.click('carryOn 1');
  assert.match(ann.screen(), 'Your saved game goes on.');
});

test('Escape stops a wait before it leaves the lounge', async () => {
  const { ann, bob } = await annAndBob();
  await ann.send('enter');
  assert.match(ann.screen(), 'Escape stops waiting');
  await ann.send('escape');
  assert.is(bob.heard(), 'PERSON:Ann:seeking:0:0:0 PERSON:Ann:free:0:0:0');
  assert.match(ann.screen(), /▶ +Play the next free player[^]*Escape leaves/);
});

test('whatever is typed is chat, and Escape clears it before it asks whether to quit', async () => {
  const { ann, bob } = await annAndBob();
  await ann.send(...keys('no'), 'escape', ...keys('qy'), 'space', { type: 'paste', text: 'é:x' });
  await ann.send('backspace');
  assert.match(ann.screen(), /Say: qy é:_\nEnter sends/);
  await ann.send('enter', 'escape', 'escape', 'escape', DOWN, 'enter', 'escape');
  assert.match(ann.screen(), /Leave the lounge\?[^]*▶ +Quit/);
  await ann.send('enter');
  assert.is(bob.heard(), `CHAT:1:Ann:${encodeText('qy é:')} PERSON:Ann:gone:0:0:0`);
});

test('the selection stays on its entry as the list changes, and one that has gone chooses nothing', async () => {
  const { ann, bob, settle } = await annAndBob();
  bob.say('CHALLENGE:Ann');
  await settle();
  assert.match(ann.screen(), /▶ +Accept Bob's challenge +mini, no clock/);
  await ann.send(DOWN);
  bob.say('WITHDRAW').heard();
  await ann.send('enter');
  await ann.click('person Ann');
  assert.equal([bob.heard(), ann.state()], ['', 'Lounge.Asking']);
});

test("an Enter that was meant for a challenge that has just gone accepts nobody else's", async () => {
  const { ann, bob, connect, settle, wait } = await annAndBob();
  bob.say('CHALLENGE:Ann');
  const [cat] = ['Cat', 'Dan'].map((name) => connect(`LOUNGE:${name}\nCHALLENGE:Ann`));
  await settle();
  bob.say('WITHDRAW');
  await settle();
  await ann.send('enter', 'enter');
  assert.is(ann.state(), 'Lounge.Asking');
  cat.say('WITHDRAW');
  await wait(REACTION_MS);
  await ann.send('enter');
  assert.match(ann.screen(), 'against Dan');
});

test('back from a challenge to someone who has left, Enter chooses nothing for a moment', async () => {
  const { ann, bob, wait } = await annAndBob();
  await ann.send(UP, 'enter');
  bob.say('LEAVE');
  await wait(REACTION_MS);
  await ann.send('escape', 'enter');
  assert.match(ann.screen(), /▶ +Play the next free player/);
  await wait(REACTION_MS);
  await ann.send('enter');
  assert.match(ann.screen(), /▶ +Stop waiting/);
});

test("a later referee's own rules are not on the list, so the first is selected", async () => {
  const ann = await startEvening({ rules: { ...MINI, name: 'future' } }).enter('Ann');
  await ann.click('computer');
  await ann.send('enter');
  assert.is(ann.shown().game.rules.name, 'classic');
});

test('from the fleet for a game against the computer, Escape retraces each choice', async () => {
  const ann = await startEvening().enter('Ann', {}, { placesByHand: true });
  await ann.click('computer');
  await ann.send(UP, RIGHT, 'enter', 'escape');
  assert.match(ann.screen(), /at which game\?[^]*▶ +Salvo[^]*Level: hard/);
  await ann.send('escape');
  assert.match(ann.screen(), /▶ +Play the computer/);
  await ann.send('enter', 'enter', 'enter', 'space', 'escape', UP, 'enter');
  assert.match(ann.screen(), /▶ +Play the next free player[^]*Carry on/);
});

test('a slash alone asks for help, and is not said', async () => {
  const { ann, bob } = await annAndBob();
  await ann.chat('/');
  assert.equal([ann.shown().reply.kind, bob.heard()], ['help', '']);
});

test('a crowd with the widest names and messages fits every window, and scrolls to the last', async () => {
  const { ann, connect, settle } = await annAndBob();
  for (let person = 0; person < 12; person++)
    connect(encodeText(`LOUNGE:${'漢'.repeat(24)}\nSAY:${'字'.repeat(120)}\nCHALLENGE:Ann`));
  await settle();
  for (const window of [80, 120, 200].map((columns) => ({ columns, rows: 0.3 * columns }))) {
    const frame = appFrame(ann.shown(), window);
    assert.ok(fits(frame, window));
    assert.ok([...frame.lines, ...frame.footer].every((line) => widthOf(line) <= frame.columns));
  }
  assert.match(ann.screen(), /\d+ more below/);
  await ann.send(UP);
  assert.match(ann.screen(), /▶ +漢+\.\.漢-12 .*\n +\d+ more above/);
});

test('Escape goes back to the menu that led to the lounge', async () => {
  const ann = await startEvening().run({ at: 'menu' });
  await ann.send(...keys('2'), 'escape');
  assert.is(ann.state(), 'Menu');
});

test('in line mode one line is read at a time, and the end of the input leaves', async () => {
  const ann = await startEvening().pipe('Ann');
  await ann.type('who');
  await ann.send('endOfInput');
  assert.equal([ann.state(), ann.keyboard.running], ['Done', []]);
});

test('a message that is typed over the question whether to leave is sent, and nobody leaves', async () => {
  const { ann, bob } = await annAndBob();
  await ann.send('escape');
  await ann.chat('hello all');
  assert.is(bob.heard(), 'CHAT:1:Ann:hello all');
});

test('a word after a slash is obeyed or refused, and never goes out as chat', async () => {
  const { ann, bob } = await annAndBob();
  await ann.chat('/help');
  assert.match(ann.screen(), '/challenge NAME');
  await ann.chat('/dance');
  assert.match(ann.screen(), 'There is no command "/dance", so nothing was said.');
  await ann.chat('/challenge bob salvo');
  await ann.chat('/\\o/');
  assert.is(bob.heard(), 'OFFER:Ann:Bob:salvo:0 CHAT:1:Ann:/\\o/');
});

test('no port is opened for SSH until the host has said so a second time', async () => {
  const evening = startEvening();
  const ann = await evening.run({ at: 'lounge', plan: loungePlan({ server: LAN_REFEREE }) });
  await ann.click('ssh');
  assert.match(ann.screen(), /Open a port for SSH\?[^]*▶ +Back/);
  await ann.send('enter');
  assert.equal([ann.shown().lounge.screen.page, ann.server.commands], ['main', []]);
});

test('these tests take every transition', () => assertEveryTransitionTaken(loungeInputMachine));

test.run();
