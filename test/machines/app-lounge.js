// An evening in the lounge. app.test.js runs these, and counts their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { startAgain } from '../../dist/machines/app/games.js';
import { REPLY_MS } from '../../dist/machines/app/lounge/setup.js';
import { LAN_REFEREE, soloPlan } from '../../dist/machines/app/plan.js';
import { appView } from '../../dist/machines/app/view.js';
import { MAX_REMARKS } from '../../dist/machines/referee/match-context.js';
import { appFrame, isWorthLeaving } from '../../dist/render/app.js';
import { fits, SMALL_WINDOW } from '../../dist/render/frame.js';
import { keysFrame } from '../../dist/render/frames/keys.js';
import { wayBackCommand } from '../../dist/render/ssh.js';
import { startApp } from '../support/app.js';
import { loungePlan, memoryStore, startEvening } from '../support/evening.js';
import { keys, UP } from '../support/machines.js';
import { REFEREE } from '../support/referee.js';

const CTRL_C = ['interrupt', { isKey: true }];

/** Ann has challenged Bob on their screens, and they are in a mini game. */
async function inGame(input, more, plan) {
  const evening = startEvening(input);
  const [ann, bob] = [await evening.enter('Ann', more, plan), await evening.enter('Bob')];
  await ann.click('person Bob');
  await ann.send('enter');
  await bob.send('enter');
  return { ...evening, ann, bob };
}

async function resign(player) {
  await player.signal(...CTRL_C);
  await player.send(...keys('r'));
}

/** The same, after Bob has resigned. */
async function afterGame(input) {
  const evening = await inGame(input);
  await resign(evening.bob);
  return evening;
}

test('the screen that Q leaves behind still tells our words from theirs', async () => {
  const { bob } = await afterGame();
  await bob.chat('well played');
  await bob.press('q');
  assert.is(bob.state(), 'Done');
  assert.match(bob.screen(), 'You say to Ann: well played');
});

test('with `--auto`, the screen says who plays, and why a typed cell is not fired', async () => {
  const evening = startEvening();
  const ann = await evening.enter('Ann', {}, { autopilot: { level: 'easy' } });
  const bob = await evening.enter('Bob');
  await bob.chat('/challenge ann');
  await ann.send('enter', ...keys('b2'), 'enter');
  assert.match(
    ann.screen(),
    /plays your side, so nothing was fired\.[^]*The computer plays your side\./,
  );
});

async function inPipes(...names) {
  const evening = startEvening();
  const people = [];
  for (const name of names) people.push(await evening.pipe(name));
  for (const one of people) one.said();
  return { ...evening, people };
}

test('in line mode a challenge leads to a game, and the game back to the lounge and its standings', async () => {
  const evening = startEvening();
  const ann = await evening.pipe('Ann');
  assert.match(
    ann.said(),
    /You are in the lounge as Ann\..*\nIn the lounge:\n {2}Ann \(you\): free$/,
  );
  const bob = await evening.pipe('Bob Lee');
  await ann.type('challenge bob lee SALVO 30s');
  assert.match(
    bob.said(),
    'Lounge: Ann challenges you (salvo, 30 s a move). Type accept or decline.',
  );
  await bob.type('accept');
  assert.match(
    ann.said(),
    /Bob Lee has come in[^]*Playing salvo against Bob Lee\. You are Player 1/,
  );
  await ann.type('who', 'lounge');
  await evening.wait(1000);
  await ann.type('watch Bob Lee', 'say hi');
  assert.match(
    ann.said(),
    /Ann \(you\): playing Bob Lee[^]*Finish this game first[^]*The word lounge leads there/,
  );
  await ann.type('resign');
  assert.match(
    bob.said(),
    /\(Ann\) says: hi\n[^]*You won by forfeit.*\nYou are back in the lounge\.$/,
  );
  await bob.type('standings', 'rematch');
  assert.match(bob.said(), 'Standings:\n  Bob Lee: 1 won, 0 lost\n  Ann: 0 won, 1 lost\n');
  await ann.type('rematch');
  assert.match(bob.said(), /Playing salvo against Ann\. You are Player 1[^]*may take 30 s/);
  await bob.type('resign');
  assert.match(ann.said(), /You won by forfeit[^]*Score: you 1, opponent 1\.\n/);
  await bob.send('endOfInput');
  assert.equal(
    [bob.state(), bob.output(), ann.said()],
    ['Done', null, 'Lounge: Bob Lee has left.'],
  );
});

test('the lounge shows who plays the computer, who watches and who has paused', async () => {
  const { ann, bob, pipe } = await inGame();
  const [cat, dan] = [await pipe('Cat'), await pipe('Dan')];
  await cat.type('computer');
  await dan.type('watch Ann');
  await bob.signal('suspending');
  await dan.type('who');
  assert.match(dan.screen(), 'Lounge: Bob has paused their program.');
  assert.match(
    dan.said(),
    /Bob has paused[^]*Bob: playing Ann, paused\n {2}Cat: free, playing the computer\n {2}Dan \(you\): free, watching a game/,
  );
  assert.match(ann.screen(), 'Your opponent has paused their program.');
  assert.match(ann.said(), 'Your opponent has paused their program.');
  await bob.signal('continued');
  assert.not.match(ann.screen(), 'paused');
  assert.equal([ann.said(), dan.said()], ['Your opponent is back.', 'Lounge: Bob is back.']);
  await cat.type('lounge');
  await dan.signal('suspending');
  await cat.type('who');
  assert.match(cat.said(), 'Cat (you): free\n  Dan: paused');
});

test('whether the fleet is dealt can be changed in the lounge', async () => {
  const evening = startEvening();
  const ann = await evening.enter('Ann');
  await ann.click('fleet');
  assert.match(ann.screen(), /you arrange your own fleet[^]*My fleet: I arrange it/);
  await ann.chat('/computer classic');
  assert.is(ann.state(), 'Session.Arranging');
  const bob = await evening.pipe('Bob', {}, { placesByHand: true });
  await bob.type('place', 'computer classic');
  assert.match(bob.said(), /your fleet is dealt[^]*Your turn/);
});

test('Escape leads from the arranging to the lounge, or lists the ways out if a person is playing', async () => {
  const { enter } = startEvening({ rules: CLASSIC });
  const [ann, bob] = [await enter('Ann', {}, { placesByHand: true }), await enter('Bob')];
  for (const rules of ['classic', 'salvo']) {
    await ann.chat(`/computer ${rules}`);
    assert.match(ann.screen(), /Arrange your fleet[^]*Escape: back/);
    await ann.send('escape');
    assert.is(ann.state(), 'Lounge.Asking');
  }
  await ann.chat('/challenge bob');
  await bob.send('enter');
  for (const player of [ann, bob]) {
    await player.send('escape');
    assert.match(player.screen(), 'Resign, and leave for the lounge');
  }
  await ann.send('enter');
  assert.match(ann.screen(), /Arrange your fleet[^]*Arrows move.*Escape: leave/);
});

test('a later run gets the choice of fleet back, the last review, a solo game and a half-arranged fleet', async () => {
  const { ann, run } = await afterGame();
  async function comeBack(player) {
    const from = JSON.parse(JSON.stringify(startAgain(player.context())));
    player.actor.stop();
    return run(from);
  }
  await ann.send('escape');
  await ann.chat('/computer classic');
  await ann.chat('b2');
  const second = await comeBack(ann);
  await second.click('fleet');
  await second.chat('/computer');
  assert.is(second.shown().game.theirs.shots[0].cell, 'B2');
  await second.send('escape');
  await second.click('lounge');
  await second.chat('/computer salvo');
  await second.click('shuffle');
  const { fleet } = second.shown().game.session.arrangement;
  const third = await comeBack(await comeBack(second));
  await third.chat('/review');
  await third.send('escape');
  await third.chat('/computer salvo');
  assert.equal(third.shown().game.session.arrangement.fleet, fleet);
  assert.ok(third.snapshots.some((snapshot) => snapshot.matches('Reviewing')));
  await third.send('escape');
  await third.chat('/computer salvo');
  assert.not.equal(third.shown().game.session.arrangement.fleet, fleet);
});

test('a forfeit by absence says why, and the lounge tells the others who has won', async () => {
  const { ann, bob, pipe, wait } = await inGame();
  const cat = await pipe('Cat');
  bob.actor.stop();
  await wait(100);
  await wait(30_000);
  const cause = "Your opponent's connection dropped, and they did not come back in time.";
  assert.match(ann.screen(), cause);
  assert.match(ann.said(), cause);
  assert.equal(cat.said().match(/.*beaten.*/g), ['Lounge: Ann has beaten Bob.']);
  await ann.send('escape');
  assert.match(ann.screen(), 'You have beaten Bob.');
});

test('whoever is killed while arranging comes back to the arranging, and is dealt no fleet', async () => {
  const { enter, wait } = startEvening({ rules: CLASSIC });
  const store = memoryStore();
  const [ann, bob] = [await enter('Ann', { store }), await enter('Bob')];
  await ann.click('fleet');
  await ann.chat('/challenge bob');
  await bob.send('enter');
  ann.actor.stop();
  await wait(100);
  const back = await enter('Ann', { store });
  await wait(1000);
  assert.match(back.screen(), 'Arrange your fleet');
});

test('in line mode the lounge has the review of the last game that was played, and not watched', async () => {
  const { people } = await inPipes('Ann', 'Bob', 'Cat');
  const [ann, bob, cat] = people;
  await ann.type('challenge Bob');
  await bob.type('accept');
  await cat.type('watch Ann');
  await ann.type('A1');
  await bob.type('resign');
  await ann.type('review');
  await cat.type('review');
  assert.match(ann.said(), /Skill[^]*Shot 1: A1, [^]*You are back in the lounge\.$/);
  assert.match(cat.said(), 'There is no game to review.');
  await ann.type('computer classic', 'review');
  assert.match(ann.said(), 'That can be chosen in the lounge.');
});

test("on the screen, the lounge's review tells of a challenge, and leaves the lounge when it quits", async () => {
  const { ann, bob, lobby } = await afterGame();
  await ann.send('escape');
  await ann.chat('/review');
  await bob.press('y');
  assert.match(ann.screen(), /Review: the whole game[^]*You have been offered a game/);
  await ann.send('escape');
  await ann.chat('/standings');
  assert.match(ann.screen(), /The list below has the people[^]*Accept Bob's rematch/);
  await ann.chat('/review');
  await ann.send(...keys('mq'));
  assert.equal([ann.state(), lobby.getSnapshot().context.attendance], ['Done', ['Bob']]);
});

test('a rematch that is offered shows whether its offerer has paused, and the review has no menu', async () => {
  const { ann, bob } = await afterGame();
  await ann.press('y');
  await ann.signal('suspending');
  await bob.press('y');
  assert.match(bob.screen(), /No game began[^]*Your opponent has paused/);
  await ann.signal('continued');
  assert.match(bob.screen(), 'Your opponent offers a rematch. Y accepts');
  await bob.press('v');
  await bob.send(...keys('m'));
  assert.is(bob.state(), 'Session.Reviewing');
});

test('chat shows while the fleet is arranged, and so does the way in for the other player', async () => {
  const { ann, bob, run } = await inGame({ rules: CLASSIC }, {}, { placesByHand: true });
  await bob.chat('hurry up');
  assert.match(ann.screen(), /Arrange your fleet[^]*says: hurry up/);
  const server = { ...LAN_REFEREE, advertises: true };
  const host = await run({ at: 'game', plan: loungePlan({ server }, { placesByHand: true }) });
  assert.match(host.screen(), /Arrange your fleet[^]*The other player types: battleship play/);
});

test('whoever gets another name than they asked for is told why', async () => {
  const { enter } = startEvening();
  const [ann, other] = [await enter('Ann'), await enter('ann')];
  assert.match(other.screen(), 'The name ann is taken, or held for somebody, so you are ann-2.');
  assert.not.match(ann.screen(), 'is taken');
});

test('`play` names no opponent before there is one', async () => {
  const { play } = startEvening();
  const ann = await play('Ann');
  assert.match(ann.screen(), /Battleship {2}Ann, mini$/m);
  await play('Bob');
  assert.match(ann.screen(), 'Ann against Bob, mini');
});

test('a wish that cannot be met says why, and the next line is read', async () => {
  const { people } = await inPipes('Ann', 'Bob', 'Cat');
  const [ann, bob, cat] = people;
  for (const [text, answer] of Object.entries({
    challenge: 'Type challenge, and then a name.',
    'challenge zed mini': 'Nobody called "zed" is here.',
    'challenge ann': 'You cannot challenge yourself.',
    'challenge bob chess': '"chess" is neither rules (mini, classic, salvo) nor the seconds',
    'challenge bob 9999999': 'a clock is 1 to',
    accept: 'Nobody has challenged you.',
    'decline bob': 'There is no challenge from "bob".',
    'watch zed': 'Nobody called "zed"',
    'watch bob': 'Bob is not playing.',
    'computer chess': '"chess" is neither rules',
    rematch: 'You have no last opponent',
    cancel: 'nothing to cancel',
    say: 'Type say, and then your message.',
    A1: '"A1" is no word of the lounge.',
    'who else': 'is no word of the lounge.',
    '?': 'challenge NAME: offer a game.',
    help: 'quit: leave,',
    lounge: 'In the lounge:',
  })) {
    await ann.type(text);
    assert.match(ann.said(), answer);
  }
  for (const one of [bob, cat]) await one.type('challenge Ann');
  await ann.type('accept', 'decline BOB');
  assert.match(
    ann.said(),
    /Type accept, and then one of: Bob, Cat\.\nLounge: You have declined to play Bob/,
  );
  assert.match(bob.said(), 'Lounge: Ann has declined your challenge.');
  await cat.type('cancel', 'next', 'cancel');
  assert.match(ann.said(), 'Lounge: Cat has taken their challenge back.');
  assert.match(
    cat.said(),
    /no longer wait for Ann\.\nWaiting for the next free player.*\nYou no longer wait for the next/,
  );
  await ann.type('quit');
  assert.equal([ann.state(), ann.output()], ['Done', null]);
});

test('after `accept`, the next line waits for the game, or a second for a challenge that has lapsed', async () => {
  const { people, wait, settle } = await inPipes('Ann', 'Bob');
  const [ann, bob] = people;
  await ann.type('challenge bob');
  ann.keyboard.send({ type: 'line', text: 'cancel' });
  bob.keyboard.send({ type: 'line', text: 'accept' });
  await settle();
  assert.equal([bob.state(), bob.keyboard.running], ['Lounge.Accepting', []]);
  await wait(1000);
  assert.equal([bob.state(), bob.keyboard.running.length], ['Lounge.Asking', 1]);
});

test('a message that is half typed when a game starts goes on in that game', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.click('person Bob');
  await ann.send('enter', ...keys('ready to lo'));
  await bob.send('enter');
  await ann.chat('se?');
  await resign(bob);
  await ann.press('y');
  await ann.send(...keys('and a'));
  await bob.press('y');
  await ann.chat('gain?');
  assert.equal(bob.said().match(/(?<=Chat: Ann says: ).*/g), ['ready to lose?', 'and again?']);
  assert.not.match(bob.said() + ann.said(), 'hints.');
});

test('a rematch is an offer that the other side sees, and it stands for minutes', async () => {
  const { ann, bob, wait } = await afterGame();
  await ann.press('y');
  await wait(300_000);
  assert.match(ann.screen(), 'You have offered a rematch.');
  assert.match(bob.screen(), 'Your opponent offers a rematch. Y accepts, and Escape declines.');
  await bob.press('v');
  assert.match(bob.screen(), /Review[^]*You have been offered a game/);
  await bob.send('escape');
  await bob.press('y');
  assert.match(bob.screen(), /Bob against Ann, mini +Score: you 0, opponent 1\.[^]*Your turn/);
});

test('"yes" accepts a rematch that is on offer, and is otherwise chat', async () => {
  const { ann, bob } = await afterGame();
  await bob.chat('yes');
  assert.match(ann.screen(), 'Bob says to you: yes');
  await ann.press('y');
  await bob.chat('Yes');
  assert.match(bob.screen(), 'Your turn');
});

test('whoever declines a rematch, or leaves, is not waited for', async () => {
  const { ann, bob } = await afterGame();
  await ann.press('y');
  await bob.send('escape');
  assert.equal([bob.state(), ann.state()], ['Lounge.Asking', 'Session.Result']);
  assert.match(ann.screen(), 'Lounge: Bob has declined the rematch.');
  assert.match(bob.screen(), 'You have declined the rematch with Ann.');
  await bob.click('person Ann');
  await bob.click('salvo');
  assert.match(ann.screen(), /challenges you \(salvo, no clock\)\. Y accepts\.[^]* Y {2}Accept /);
  await bob.send('escape', 'escape', 'enter');
  assert.match(ann.screen(), /Your opponent has left, so there is no rematch\.\n.*\n V {2}Review/);
  await ann.chat('hello?');
  assert.is(ann.shown().reply.reason, 'Your opponent has left, so nothing was said.');
  await ann.press('q');
  assert.equal([ann.state(), bob.state()], ['Done', 'Done']);
});

test('"nice one" after a game is chat, for the opponent alone', async () => {
  const { ann, bob, enter } = await afterGame();
  const cat = await enter('Cat');
  await ann.chat('nice one');
  await bob.chat('thanks');
  await bob.send({ type: 'paste', text: 'again?' }, 'enter');
  assert.equal([ann.state(), bob.state()], ['Session.Result', 'Session.Result']);
  assert.match(bob.said(), 'Lounge: Ann says to you: nice one');
  assert.match(ann.said(), /Bob says to you: thanks\n.*Bob says to you: again\?/);
  assert.match(bob.screen(), /^You say to Ann: again\?/m);
  assert.match(ann.screen(), /^> Bob says to you: again\?/m);
  assert.not.match(cat.said(), 'nice one');
  await cat.chat('lunch');
  assert.match(ann.screen(), 'Lounge: Cat says: lunch');
});

test('a game is watched, with the lounge in earshot, and one key leads back during it or after it', async () => {
  const { ann, bob, enter, pipe } = await inGame();
  const [cat, dan] = [await enter('Cat'), await pipe('Dan')];
  assert.match(cat.screen(), /Ann +playing Bob +0 +0/);
  await cat.click('person Ann');
  await dan.type('challenge cat', 'watch bob');
  assert.match(cat.screen(), /Watching a mini game[^]*Dan challenges you.*Type \/accept/);
  await cat.chat('that was close');
  assert.match(ann.screen(), 'Lounge: Cat says: that was close');
  await cat.send('escape');
  assert.is(cat.state(), 'Lounge.Asking');
  await cat.click('person Bob');
  await resign(bob);
  assert.match(
    dan.said(),
    /Type lounge to go back[^]*\(Ann\) won by forfeit.*\nYou are back in the lounge/,
  );
  await cat.chat('well done');
  assert.match(dan.said(), 'Lounge: Cat says: well done');
  await cat.send('escape');
  assert.match(cat.screen(), /Ann +free +1 +0\n.*Bob +free +0 +1\n.*Cat +you, free +0 +0/);
});

test('the computer is played while waiting, and that game is carried on after the one that interrupts it', async () => {
  const { people } = await inPipes('Ann', 'Bob');
  const [ann, bob] = people;
  await ann.type('next', 'computer EASY classic', 'hint', 'A1');
  const before = ann.toKeep();
  await bob.type('next');
  assert.match(ann.said(), /Playing the computer \(easy\)[^]*Playing mini against Bob/);
  await ann.type('resign');
  assert.match(ann.said(), 'Type computer to carry your game against it on.');
  await ann.type('computer', 'lounge', 'computer');
  assert.equal([ann.toKeep(), before.hints, before.game.rules], [before, [1], CLASSIC]);
  await ann.type('lounge', 'computer hard');
  assert.match(ann.said(), 'Playing mini against the computer (hard)');
});

test('on the screen, Escape first takes back what was typed, refused or named', async () => {
  const { enter } = startEvening();
  const ann = await enter('Ann', {}, { seed: 5 });
  await ann.click('computer');
  await ann.click('salvo');
  await ann.send(...keys('z9'), 'enter', 'escape', ...keys('b'), 'escape', 'space', 'escape');
  assert.match(ann.screen(), /Your turn: 5 shots, 0 named[^]*Escape: leave/);
  await ann.send('escape', UP, 'enter');
  assert.is(ann.state(), 'Lounge.Asking');
});

test('in line mode, no line is read after `accept` until the game that it starts wants one', async () => {
  const { people, wait } = await inPipes('Ann', 'Bob');
  const [ann, bob] = people;
  await ann.type('computer classic', 'accept');
  assert.equal([ann.keyboard.running, /Nobody has challenged you/.test(ann.said())], [[], true]);
  await wait(1000);
  await bob.type('challenge ann');
  await ann.type('accept');
  assert.match(ann.said(), 'Playing mini against Bob');
});

test('a key that is pressed before the lounge has let us in leaves no refusal behind', async () => {
  const evening = startEvening();
  const ann = await fromMenu(evening);
  await ann.send('enter');
  ann.browser.send(advert('a', '1'));
  while (ann.state() !== 'Lounge.Entering') evening.clock.advance(1);
  await ann.send('enter');
  assert.equal([ann.state(), ann.shown().reply], ['Lounge.Asking', undefined]);
});

test('a game against the computer outlives the lounge, and --place holds for it once', async () => {
  const { pipe, lobby, settle } = startEvening();
  const ann = await pipe('Ann', {}, { placesByHand: true });
  await ann.type('computer classic', 'done', 'A1', 'lounge', 'computer');
  lobby.send({ type: 'halt' });
  await settle();
  await ann.type('A2');
  assert.equal(
    [ann.said().match(/Arrange your fleet/g).length, ann.shown().game.theirs.shots.length],
    [1, 2],
  );
  await ann.type('lounge');
  assert.is(ann.output().reason, 'The lounge has been closed.');
});

test('with --seed, no two games of a visit have the same fleet', async () => {
  const { ann, bob } = await inGame({ rules: CLASSIC }, {}, { seed: 1 });
  const first = ann.shown().game.mine.fleet;
  await resign(bob);
  for (const one of [ann, bob]) await one.press('y');
  assert.equal([first.length, ann.shown().game.mine.fleet.length], [5, 5]);
  assert.not.equal(ann.shown().game.mine.fleet, first);
});

test('a program that is killed, or whose connection drops, comes back to its name, its standing and its game', async () => {
  const store = memoryStore();
  const { ann, bob, enter, wait } = await inGame({}, { store });
  await resign(bob);
  for (const one of [ann, bob]) await one.press('y');
  await bob.send('space');
  const { fleet } = ann.shown().game.mine;
  ann.actor.stop();
  await wait(20_000);
  const back = await enter('Ann', { store });
  assert.equal(back.shown().game.mine.fleet, fleet);
  assert.match(back.screen(), /Ann against Bob, mini +Score: you 1, opponent 0[^]*Your turn/);
  back.said();
  await back.cut();
  await wait(1000);
  assert.match(back.said(), /Lounge: The connection dropped[^]*Lounge: The connection is back/);
  await back.send('space');
  assert.equal([bob.shown().game.moves.length, back.context().session], [2, 1]);
});

test('a refusal in a game of the lounge does not speak of a referee', async () => {
  const { ann } = await inGame();
  for (let message = 0; message <= MAX_REMARKS; message++) await ann.chat('thi');
  assert.match(ann.screen(), /^Too many messages: wait a few seconds\./m);
});

test('Ctrl-Z keeps a place in the lounge, and a seat', async () => {
  const { ann, bob, enter, wait } = await inGame();
  const cat = await enter('Cat');
  for (const one of [ann, cat]) await one.signal('suspending');
  await wait(120_000);
  for (const one of [ann, cat]) await one.signal('continued');
  const statuses = bob.shown().lounge.standings.map(({ status }) => status);
  assert.equal(statuses, ['playing', 'playing', 'free']);
});

test('Ctrl-C asks before it resigns, and a signal does not', async () => {
  const asked = await inGame();
  for (const key of [...keys('x'), 'space']) {
    await asked.ann.signal(...CTRL_C);
    assert.match(asked.ann.screen(), 'Resign? Ctrl-C resigns and quits.');
    await asked.ann.send(key);
    assert.equal([asked.ann.toKeep(), asked.ann.context().wasInterrupted], [undefined, false]);
  }
  for (const signals of [[CTRL_C, CTRL_C], [['interrupt']]]) {
    const { ann, bob } = await inGame();
    for (const signal of signals) await ann.signal(...signal);
    assert.equal([ann.state(), ann.context().wasInterrupted], ['Done', true]);
    assert.match(bob.screen(), /has left[^]*You won by forfeit\. Your opponent resigned/);
  }
});

test('that question stays while the opponent moves, and lapses with the game', async () => {
  const { ann, bob } = await inGame();
  await bob.signal(...CTRL_C);
  await ann.send('space');
  assert.match(bob.screen(), /Your turn.*\n Resign\?/);
  await resign(ann);
  assert.match(bob.screen(), /You won.*\n Y {2}Rematch/);
});

test('the clock counts down, and warns its own player once', async () => {
  const { ann, bob, wait } = await inGame({ moveTimeMs: 30_000 });
  await wait(19_000);
  assert.match(ann.screen(), 'Your time: 11 s');
  assert.match(bob.screen(), 'Their time: 11 s');
  assert.not.match(ann.screen(), 'Hurry');
  await wait(3000);
  assert.match(ann.screen(), 'Hurry: 8 s left to fire, or you forfeit.');
  assert.equal(ann.said().match(/Hurry.*/g), ['Hurry: 10 s left to fire, or you forfeit.']);
  assert.not.match(bob.said(), 'Hurry');
  await ann.send('space');
  assert.match(bob.screen(), 'Your time: 30 s');
});

test('the opponent is told of hints, both records keep that, and the next game starts without them', async () => {
  const { ann, bob } = await inGame();
  await ann.send(...keys('?'));
  assert.match(ann.screen(), 'Your hints are on record, and reported to your opponent.');
  assert.match(bob.screen(), /against Ann \(using hints\), mini[^]*Your opponent is using hints/);
  await ann.send('space');
  await bob.send('space');
  assert.equal([ann.toKeep().hints, bob.toKeep().hints], [[1], [1]]);
  await resign(bob);
  for (const one of [ann, bob]) await one.send(...keys('v'), 'enter');
  assert.match(ann.screen(), /Skill \d+% \(you used hints\)/);
  assert.match(bob.screen(), /Skill \d+% \(your opponent used hints\)/);
  for (const one of [ann, bob]) await one.send('escape', ...keys('y'), 'enter');
  assert.equal([ann.shown().game.input.showsHints, bob.shown().game.table.hinted], [false, []]);
});

test('`play` gets a rematch that stands, chat after the game, and a way to other partners', async () => {
  const { play, enter, wait } = startEvening();
  const ann = await play('', { userName: 'ann', hasScreen: false });
  const bob = await play('Bob');
  await ann.type('resign', 'say nice one', 'standings', 'yes');
  await wait(45_000);
  assert.match(ann.said(), /Rematch\? Type yes or no, or review or lounge\.[^]*Bob: 1 won, 0 lost/);
  assert.match(bob.screen(), /ann says to you: nice one[^]*offers a rematch/);
  await bob.press('y');
  assert.match(bob.screen(), 'Bob against ann');
  await ann.type('resign', 'lounge');
  const cat = await enter('Cat');
  await ann.type('challenge cat');
  await cat.send('enter');
  assert.match(cat.screen(), 'Cat against ann');
});

test('someone who waits in `play` is met from the lounge, or goes there by Escape', async () => {
  const { play, enter, settle } = startEvening();
  const [ann, bob] = [await play('Ann'), await enter('Bob')];
  const cat = await play('Cat', {}, { room: 'den' });
  assert.match(bob.screen(), /Ann +waiting for any opponent[^]*Cat +waiting for a friend/);
  await bob.type('challenge ann salvo');
  assert.match(bob.screen(), 'already has a seat at a mini game. Type /next');
  for (const text of ['next', 'next']) bob.keyboard.send({ type: 'line', text });
  await settle();
  assert.match(ann.screen(), /Ann against Bob[^]*Your turn/);
  assert.is(bob.context().session, 1);
  await ann.send('escape');
  await cat.send('escape');
  assert.equal([ann.state(), cat.state()], ['Session.Playing.Refereed.Following', 'Lounge.Asking']);
  assert.match(cat.screen(), /Bob +playing Ann[^]*Cat +you, free/);
});

test('against a client from outside the lounge, or at a referee without one, the rematch is as it was', async () => {
  const { play, connect, enter, settle } = startEvening();
  const ann = await play('Ann', { hasScreen: false });
  const stranger = connect('JOIN\nPLACE:A1:A2:A3');
  assert.match((await enter('Cat')).screen(), 'playing someone outside the lounge');
  const [, token] = /REMATCH:(\S+) \(closed\)$/.exec(stranger.say('RESIGN').heard());
  await settle();
  await ann.type('say bye', 'yes');
  assert.match(ann.said(), 'The game is over, so nothing was said.');
  assert.match(connect(`REMATCH:${token}`).heard(), /^SEAT:1:\S+ NAME:2:Ann$/);

  const alone = await startEvening({ forever: false }).play('Ann');
  await alone.type('who');
  assert.equal(
    [alone.state(), alone.shown().game.lounge, alone.shown().reply.reason],
    [
      'Session.Playing.Refereed.Following',
      undefined,
      'That needs a lounge, and you are not in one.',
    ],
  );
});

test('where there is no chat after a game, "nice one" still quits nothing, and Q alone does', async () => {
  const { play, connect, settle } = startEvening();
  const ann = await play('Ann');
  connect('JOIN\nRESIGN');
  await settle();
  for (const text of ['nice one', 'gg']) {
    await ann.send(...keys(text));
    assert.match(ann.screen(), 'The game is over, so nothing was said. Press Enter.');
    await ann.send('enter');
  }
  assert.is(ann.state(), 'Session.Result');
  await ann.press('q');
  assert.is(ann.state(), 'Done');
});

test('a game that fails leads back to the lounge, and a lounge that closes says so', async () => {
  const { enter, connect, wait, lobby, settle } = startEvening();
  const ann = await enter('Ann');
  connect('LOUNGE:Bob\nCHALLENGE:Ann');
  await settle();
  await ann.send('enter');
  await wait(30_000);
  assert.match(ann.screen(), /The lounge\. You are Ann\.\nYour opponent did not come/);
  lobby.send({ type: 'halt' });
  await settle();
  assert.is(ann.output().reason, 'The lounge has been closed.');
  const lost = await startEvening({ forever: false }).enter('Ann');
  assert.match(lost.output().reason, /^There is no lounge at 10\.0\.0\.100:4444\./);
});

test('the lounge is used again after a second, though a seat is still held for a game that was lost', async () => {
  const { ann, connect, wait } = await inGame();
  connect(`RESUME:${ann.context().token}`);
  await wait(0);
  assert.is(ann.state(), 'Lounge.Returning');
  await wait(1000);
  assert.match(ann.screen(), 'You have come back from another terminal.');
  assert.is(ann.state(), 'Lounge.Asking');
});

test('whoever is leaving starts no game, and a second Ctrl-C does not wait for the lounge', async () => {
  const { enter } = startEvening();
  const { actor, state } = await enter('Ann');
  actor.send({ type: 'interrupt' });
  actor.send({ type: 'called' });
  assert.is(state(), 'LeavingLounge');
  actor.send({ type: 'interrupt' });
  assert.is(state(), 'Done');
});

const advert = (name, rank, port = REFEREE.port) => ({
  type: 'found',
  advert: { ...REFEREE, name, port, rank },
});
const opened = (rank) => ({ type: 'refereeOpened', address: REFEREE, rank });

async function fromMenu(evening) {
  const app = await evening.run({ at: 'menu' }, { userName: 'ann', addresses: [REFEREE.host] });
  await app.send(...keys('2'));
  return app;
}

test('with no address the oldest lounge is joined, and a referee without one is passed over', async () => {
  const evening = startEvening();
  const ann = await fromMenu(evening);
  assert.match(ann.screen(), 'Looking for a lounge on this network.');
  ann.browser.send(
    advert('plain', undefined, 1),
    advert('c', '3', 3),
    advert('a', '1'),
    advert('b', '2', 2),
  );
  await evening.wait(1200);
  assert.match(ann.screen(), /You are ann\.\n\n/);
  assert.equal([ann.server.running, ann.browser.running], [[], []]);
  await ann.send('escape');
  assert.equal([ann.state(), evening.lobby.getSnapshot().context.attendance], ['Menu', []]);
});

test('whoever opens a lounge from the menu is offered SSH, and is shown what to pass on', async () => {
  const evening = startEvening();
  const ann = await fromMenu(evening);
  await evening.wait(1500);
  ann.server.send(opened('1'));
  await evening.wait(1200);
  await ann.click('ssh');
  await ann.click('openDoor');
  assert.equal(ann.server.commands, [{ type: 'openDoor' }]);
  ann.server.send({ type: 'doorFailed', reason: 'The key is damaged.' });
  assert.match(ann.screen(), /The key is damaged\.[^]*Let friends in by SSH/);
  const door = { addresses: ['10.0.0.1', '10.9.0.1'], port: 22, fingerprint: 'SHA256:x' };
  ann.server.send({ type: 'doorOpened', door });
  assert.match(
    ann.screen(),
    'By SSH: ssh yourname@10.0.0.1  or  ssh yourname@10.9.0.1\nIts host key: SHA256:x',
  );
  const troubles = [
    { kind: 'wrongPassword', detail: '10.0.0.7', count: 3 },
    { kind: 'fault', detail: 'Boom', count: 1 },
  ];
  ann.said();
  ann.server.send({ type: 'doorTroubled', door: { ...door, troubles } });
  const warnings = [
    'SSH, 3 times so far: a wrong password, the last from 10.0.0.7',
    "SSH: a guest's visit ended with an internal error: Boom",
  ];
  assert.match(ann.screen(), warnings.join('\n'));
  assert.is(ann.said(), warnings.join('\n'));
  const bob = await evening.enter('Bob');
  await bob.chat('/ssh');
  assert.match(bob.screen(), 'Only whoever has opened the lounge');
  for (const one of [ann, bob]) assert.not.match(one.screen(), 'Let friends in');
});

test("a guest's way back is in the lounge and under the boards", async () => {
  const { run } = startEvening();
  const guest = { wayBack: 'ssh ann+code@here', hasUnknownCode: true };
  const ann = await run({ at: 'lounge', plan: loungePlan({ name: 'ann', guest }) });
  assert.match(ann.screen(), /That code is not known here.*\nYour secret way back: ssh ann\+code/);
  await ann.chat('/computer classic');
  assert.match(ann.screen(), 'Your secret way back: ssh ann+code@here\n\n\nYour turn.');
  for (const text of ['one', 'two', 'three']) await ann.chat(text);
  assert.match(ann.screen(), /ssh ann\+code@here\n.*two\n.*three\nYour turn/);
  assert.not.ok(isWorthLeaving(ann.shown()));
});

test('an answer that comes before the lounge asks again is shown', async () => {
  const { ann, connect, wait } = await inGame();
  connect(`RESUME:${ann.context().token}`);
  await wait(0);
  await ann.signal('doorFailed', { reason: 'The port is busy.' });
  assert.match(ann.screen(), 'The port is busy.');
  assert.is(ann.state(), 'Lounge.Returning');
});

test('the way back is whole under the boards, however long the name and the address', async () => {
  const commandFor = (host) =>
    wayBackCommand('n'.repeat(24), 'c'.repeat(10), { host, port: 22_222 }, true);
  for (const [host, gap] of [
    ['192.168.100.100', ''],
    ['2001:db8:1234:5678:9abc:def0:1234:5678', '\n'],
  ]) {
    const wayBack = commandFor(host);
    const plan = loungePlan({ name: 'ann', guest: { wayBack } });
    const ann = await startEvening().run({ at: 'lounge', plan });
    await ann.chat('/computer classic');
    assert.match(ann.screen(), wayBack.replace('22222 ', `22222${gap || ' '}`));
  }
});

test('a player in a game is told that the lounge has been closed', async () => {
  const { ann, lobby, settle } = await inGame();
  lobby.send({ type: 'halt' });
  await settle();
  assert.is(ann.output().reason, 'The lounge has been closed.');
  assert.not.match(ann.said(), /Playing mini[^]*Entering the lounge/);
});

test('the answer to a command hides no offer, and goes after a few seconds', async () => {
  const { ann, bob, wait } = await afterGame();
  await bob.press('y');
  await ann.command('/who');
  assert.match(ann.screen(), /offers a rematch.*\nThat works only in the lounge/);
  await wait(REPLY_MS);
  assert.not.match(ann.screen(), 'That works only');
});

test('the result shows a challenge beside a rematch, and takes /help and /review', async () => {
  const { ann, bob, connect, settle } = await afterGame();
  await bob.press('y');
  connect('LOUNGE:Cat\nCHALLENGE:Ann');
  await settle();
  assert.match(ann.screen(), /Cat challenges you.*\n.*offers a rematch/);
  await ann.command('/help');
  assert.match(ann.screen(), 'The commands here: /resign');
  await ann.command('/review');
  assert.is(ann.state(), 'Session.Reviewing');
});

test('`play` takes commands too', async () => {
  const { play } = startEvening();
  const [ann, bob] = [await play('Ann'), await play('Bob')];
  await ann.command('/resign');
  assert.match(bob.screen(), 'You won by forfeit');
});

test('whoever waits alone in `play` chats with the lounge', async () => {
  const { play, enter } = startEvening();
  const [ann, bob] = [await play('Ann'), await enter('Bob')];
  await ann.chat('tanyone there');
  assert.match(bob.screen(), 'Ann says: anyone there');
});

test('a lounge that was never there is not said to have closed', async () => {
  const plan = loungePlan({ address: { ...REFEREE, port: 1 } });
  const ann = await startEvening().run({ at: 'lounge', plan });
  assert.match(ann.output().reason, /^Cannot connect to a lounge at/);
});

test('on the screen, a refusal gives the word to type with its slash', async () => {
  const ann = await startEvening().enter('Ann');
  await ann.chat('/watch');
  assert.match(ann.screen(), 'Type /watch, and then a name.\n');
});

test('a game that a drop has cut short can be reviewed after it is lost', async () => {
  const { ann, run, wait } = await inGame();
  await ann.chat('b2');
  const from = startAgain(ann.context());
  ann.actor.stop();
  await wait(60_000);
  const back = await run(from);
  await back.chat('/review');
  await back.send('enter');
  assert.match(back.screen(), /Review[^]*B2/);
});

test('a message can be typed while the fleet for the computer is arranged, and goes to the lounge', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann', {}, { placesByHand: true }), await enter('Bob')];
  await ann.chat('/computer classic');
  await ann.chat('soon');
  assert.match(bob.screen(), 'Ann says: soon');
  assert.match(ann.screen(), 'Arrange your fleet');
});

test('the last opponent has no part in a game against the computer', async () => {
  const { ann } = await afterGame();
  await ann.send('escape');
  await ann.chat('/computer salvo');
  assert.equal([ann.shown().game.lounge.rival, ann.screen().includes('Score')], [undefined, false]);
});

test('every list of keys fits the smallest window', async () => {
  for (const rules of [CLASSIC, SALVO, MINI]) {
    for (const placesByHand of [true, false]) {
      const { ann } = await inGame({ rules }, {}, { placesByHand });
      const { keys: list } = appFrame(ann.shown(), SMALL_WINDOW);
      assert.ok(fits(keysFrame(list), SMALL_WINDOW), JSON.stringify(list));
    }
  }
});

test('of two lounges that are opened at the same moment, both hosts choose the older', async () => {
  const evening = startEvening();
  const [ann, bob] = [await fromMenu(evening), await fromMenu(evening)];
  ann.browser.send(advert('old', '0'), { type: 'gone', name: 'old' });
  await evening.wait(2700);
  assert.equal([ann.server.input, bob.server.input], [LAN_REFEREE, LAN_REFEREE]);
  ann.server.send(opened('1'));
  bob.server.send({ ...opened('2'), address: { host: 'nowhere', port: 1 } });
  for (const { browser } of [ann, bob]) browser.send(advert('a', '1'), advert('b', '2', 1));
  await evening.wait(1200);
  assert.equal([ann.server.running.length, bob.server.running.length], [1, 0]);
  assert.match(
    ann.screen(),
    /Friends type: battleship lounge {2}or {2}battleship lounge 10.0.0.100 4444[^]*ann-2/,
  );
  await ann.send('escape');
  assert.equal([ann.state(), ann.server.running], ['Menu', []]);
});

test('a host who comes back is the host of the lounge that has stayed', async () => {
  const evening = startEvening();
  const ann = await fromMenu(evening);
  assert.ok(ann.server.input.isOnlyRejoined);
  ann.server.send(opened('1'));
  await evening.wait(1200);
  assert.equal([ann.server.running.length, /Friends type/.test(ann.screen())], [1, true]);
});

test('a lounge that cannot be opened is a failure, as is a solo without its port', async () => {
  const failure = { code: 'PORT_FAILED', reason: 'Busy.' };
  const evening = startEvening();
  const ann = await fromMenu(evening);
  await evening.wait(1500);
  ann.server.send({ type: 'failed', failure });
  assert.is(ann.shown().menu.notice, 'Busy.');
  const solo = startApp({ at: 'game', plan: soloPlan(MINI, { level: 'easy' }) });
  solo.referee.send({ type: 'failed', failure });
  assert.equal(solo.output(), failure);
});

test('--serve opens its referee first, and the player is told how to invite others', async () => {
  const evening = startEvening();
  const serving = (at, more) => {
    const plan = loungePlan({ address: undefined, server: { ...LAN_REFEREE, ...more } });
    return evening.run({ at, plan }, { addresses: ['10.0.0.1'] });
  };
  for (const [more, addresses] of [
    [{}, ['', '10.0.0.1']],
    [{ advertises: false }, ['10.0.0.1']],
    [{ at: { host: '10.0.0.5', port: 7 } }, ['10.0.0.5']],
  ]) {
    const [player, host] = [await serving('game', more), await serving('lounge', more)];
    for (const { server } of [player, host]) server.send(opened('1'));
    await evening.settle();
    assert.equal(
      [player.shown().game.session.addresses, host.shown().lounge.addresses],
      [addresses, addresses],
    );
  }
  const offline = await evening.run({ at: 'lounge', plan: loungePlan({ server: LAN_REFEREE }) });
  assert.equal(offline.shown().lounge.addresses, ['']);
  const failed = await serving('game');
  failed.server.send({ type: 'failed', failure: { code: 'PORT_FAILED' } });
  assert.is(failed.output().code, 'PORT_FAILED');
});

test('in line mode too, a lounge game from the menu begins with arranging the fleet', async () => {
  const evening = startEvening();
  const ann = await evening.run({ at: 'menu' }, { userName: 'ann', hasScreen: false });
  await ann.type('2');
  ann.browser.send(advert('a', '1'));
  await evening.wait(1200);
  const bob = await evening.pipe('Bob');
  await ann.type('challenge bob classic');
  await bob.type('accept');
  assert.match(ann.said(), 'Arrange your fleet.');
});

test('the screen that is left after quitting has the name that was given for the lounge', async () => {
  const evening = await inGame({}, { userName: 'root' });
  await resign(evening.bob);
  await evening.ann.press('q');
  await evening.wait(2000);
  const names = evening.ann.snapshots.flatMap(
    (snapshot) => appView(snapshot).game?.session?.name ?? [],
  );
  assert.equal([evening.ann.state(), [...new Set(names)]], ['Done', ['Ann']]);
});

test("line mode's help names no key of the full screen", () => {
  const app = startApp({ at: 'menu' }, { hasScreen: false });
  app.keyboard.send({ type: 'line', text: '5' });
  assert.match(app.speech().join('\n'), 'Sink the other fleet');
  assert.not.match(app.speech().join('\n'), /arrows|F1|Escape/);
});

test('a spectator is told by name who resigned, and a script by number', async () => {
  const { bob, pipe, enter } = await inGame();
  const viewer = await enter('Eve');
  const [person, script] = [await pipe('Cat', { isInteractive: true }), await pipe('Dan')];
  for (const spectator of [viewer, person, script]) await spectator.type('watch Ann');
  await resign(bob);
  const told = person.said();
  assert.match(told, /First to fire: Ann[^]*The grid of Bob:[^]*Forfeit: Bob resigned\./);
  assert.not.match(told, /Player \d/);
  assert.match(viewer.screen(), 'Forfeit: Bob resigned. The winner: Ann');
  assert.match(script.said(), /by forfeit: player \d resigned\./);
});
