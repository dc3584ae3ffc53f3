import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor } from 'xstate';
import { captainOf } from '../../dist/game/captain.js';
import { seededRandom } from '../../dist/game/random.js';
import { miniOptimum } from '../../dist/game/strategies/mini.js';
import { statePath } from '../../dist/inspect/state-name.js';
import { miniServices } from '../../dist/io/network/mini-services.js';
import { wiretap } from '../../dist/io/network/wiretap.js';
import { clientMachine } from '../../dist/machines/client/machine.js';
import { memberMachine } from '../../dist/machines/client/member.js';
import { MAX_PEOPLE, MAX_STANDINGS } from '../../dist/protocol/lounge.js';
import { parseLoungeRequest } from '../../dist/protocol/refereed.js';
import { startLounge } from '../support/lounge.js';
import { assertEveryTransitionTaken, noteTransitions, spy } from '../support/machines.js';
import { startMini } from '../support/mini.js';
import { REFEREE } from '../support/referee.js';

/** Our own client, at a real lounge. */
function visit({ lan, clock }, name, actors = {}) {
  let connection;
  const record = (wire) => (connection = wire.connection);
  const services = miniServices(wiretap(lan.attach('10.0.0.2'), { record }));
  const machine = memberMachine.provide({ actors: { ...services.actors, ...actors } });
  const input = { referee: REFEREE, name, key: null };
  const actor = createActor(machine, { clock, input, inspect: noteTransitions }).start();
  clock.advance(10);
  const context = () => actor.getSnapshot().context;
  function send(event) {
    actor.send(event);
    clock.advance(10);
  }
  return {
    actor,
    context,
    send,
    state: () => statePath(actor.getSnapshot().value).replace('Online.', ''),
    last: () => context().log.at(-1),
    ask: (line) => send({ type: 'ask', message: parseLoungeRequest(line) }),
    cut() {
      lan.cut(connection);
      clock.advance(10);
    },
  };
}

function two() {
  const lounge = startLounge();
  return { ...lounge, ann: visit(lounge, 'Ann'), bob: visit(lounge, 'Bob') };
}

/** The computer plays that person's game. */
function play({ lan, clock }, member) {
  const captain = captainOf(miniOptimum, seededRandom(1));
  const machine = clientMachine.provide(miniServices(lan.attach('10.0.0.2'), captain));
  const input = { referee: REFEREE, room: '', ticket: member.context().call.token };
  return createActor(machine, { clock, input }).start();
}

/** A member whose lounge is the test. */
function scripted(...lines) {
  const member = startMini({}, { name: 'Ann', key: null, pings: false }, memberMachine);
  member.connect('WELCOME:Ann:key:mini:0', ...lines);
  return member;
}

test('a challenge, its game and a rematch are followed from start to end', () => {
  const lounge = two();
  const { ann, bob, clock } = lounge;
  assert.ok(ann.actor.getSnapshot().hasTag('inside'));
  assert.equal([ann.context().log, bob.context().log], [[{ kind: 'came', name: 'Bob' }], []]);
  ann.ask('CHALLENGE:Bob:mini:30');
  const challenge = { name: 'Ann', to: 'Bob', rules: 'mini', seconds: 30, isRematch: false };
  assert.equal([ann.state(), bob.state()], ['Inside.Waiting', 'Inside.Free']);
  assert.equal(bob.context().challenges, [challenge]);
  bob.ask('ACCEPT:Ann');
  assert.equal([ann.state(), bob.state()], ['Inside.Playing', 'Inside.Playing']);
  assert.equal(
    [ann.context().call, ann.context().challenges],
    [{ token: '1-s3', seat: 'new' }, []],
  );
  const [game] = [play(lounge, ann), play(lounge, bob)];
  clock.advance(5000);
  const wins = Number(game.getSnapshot().context.ending.won);
  assert.equal(ann.context().rival, { name: 'Bob', wins, losses: 1 - wins });
  assert.equal(bob.context().people[0], {
    name: 'Ann',
    status: 'free',
    wins,
    losses: 1 - wins,
    match: 0,
  });
  ann.ask('AGAIN');
  bob.ask('DECLINE:Ann');
  assert.equal(ann.last(), { kind: 'cancelled', why: 'declined', ...challenge, isRematch: true });
  assert.is(ann.state(), 'Inside.Free');
});

test('a seeker waits until it withdraws, or is called to an open seat', () => {
  const { ann, bob, connect } = two();
  ann.ask('SEEK');
  assert.is(ann.state(), 'Inside.Waiting');
  ann.ask('WITHDRAW');
  assert.is(ann.state(), 'Inside.Free');
  connect(`JOIN\nMEMBER:${bob.context().token}`);
  ann.ask('SEEK');
  assert.equal(ann.context().call, { token: '', seat: 'new' });
  assert.equal(
    [bob.state(), bob.context().call, bob.context().rival],
    ['Inside.Playing', null, null],
  );
});

test('chat and refusals are logged', () => {
  const { ann, bob } = two();
  for (const line of ['SAY:hi', 'TELL:Ann:psst', 'CHALLENGE:Zed', `SAY:${'x'.repeat(121)}`])
    bob.ask(line);
  assert.equal(bob.context().log, [
    { kind: 'said', name: 'Bob', text: 'hi' },
    { kind: 'said', name: 'Bob', to: 'Ann', text: 'psst' },
    { kind: 'refused', reason: 'Nobody else of that name is here.' },
    { kind: 'refused', reason: 'A name is at most 24 characters, and a message 120.' },
  ]);
  bob.send({ type: 'quit' });
  assert.equal([bob.state(), bob.actor.getSnapshot().output], ['Left', null]);
  assert.equal(ann.last(), { kind: 'left', name: 'Bob' });
});

test('after a drop it is the same person, who hears only the chat that it missed', () => {
  const { ann, bob, clock } = two();
  bob.ask('SAY:before');
  ann.ask('CHALLENGE:Bob');
  ann.cut();
  ann.ask('SAY:lost');
  assert.is(ann.state(), 'Entering');
  bob.ask('SAY:meanwhile');
  bob.ask('ACCEPT:Ann');
  clock.advance(300);
  const { name, call, log } = ann.context();
  assert.equal(
    [ann.state(), name, call],
    ['Inside.Playing', 'Ann', { token: '1-s3', seat: 'earlier' }],
  );
  assert.equal(
    log.map(({ kind, text }) => text ?? kind),
    ['came', 'before', 'offered', 'dropped', 'refused', 'meanwhile', 'back'],
  );
});

const MISSED = ['PLACED:A1:A2:A3', 'NAME:1:Bob', 'HIT:1:A1', 'RESIGNED:1', 'GAME OVER:2:FORFEIT'];

test('a game that was missed is kept and logged, once however often it is told', () => {
  const lines = [...MISSED, 'MISSED:7-x:2:mini'];
  const { actor } = scripted('MISSED:6-x:2:mini', ...lines, 'READY', ...lines);
  const { missed, retold, log } = actor.getSnapshot().context;
  const moves = [{ by: 1, shot: { cell: 'A1', result: 'hit' } }];
  assert.equal([missed.token, missed.player, missed.game.moves, retold], ['7-x', 2, moves, []]);
  assert.equal(log, [
    { kind: 'missed', opponent: 'Bob', won: true, winner: 2, how: 'FORFEIT', cause: 'RESIGNED' },
  ]);
});

test('the lines of a game that never ends take only so much room', () => {
  const { actor } = scripted(...Array(300).fill('MISS:1:A1'));
  assert.is(actor.getSnapshot().context.retold.length, 250);
});

test('the token is kept for a run that is killed, and forgotten on leaving', () => {
  const lounge = startLounge();
  const killed = lounge.enter('Ann');
  killed.leave();
  const store = spy();
  const ann = visit(lounge, 'Ann', { tokenStore: store.logic });
  store.send({ type: 'claimed', token: killed.token });
  lounge.clock.advance(10);
  assert.is(ann.context().name, 'Ann');
  ann.send({ type: 'quit' });
  assert.equal(
    store.commands.map(({ token }) => token),
    [killed.token, null],
  );
});

test('a program that is suspended stays in the lounge', () => {
  const { ann, bob, clock } = two();
  const seat = () => statePath(ann.actor.getSnapshot().children.seat.getSnapshot().value);
  ann.send({ type: 'suspending' });
  clock.advance(45_000);
  assert.equal([seat(), bob.context().people[0].status], ['Online.Seated.Paused', 'free']);
  ann.send({ type: 'continued' });
  assert.is(seat(), 'Online.Seated.Pinging');
});

test('leaving never waits long: before a connection, after a drop, or for a close', () => {
  const lounge = two();
  const early = visit(lounge, 'Cy', { tokenStore: spy().logic });
  lounge.ann.cut();
  for (const member of [early, lounge.ann]) {
    member.send({ type: 'quit' });
    assert.is(member.state(), 'Left');
  }
  const unanswered = scripted('READY');
  unanswered.actor.send({ type: 'quit' });
  unanswered.wait(1000);
  assert.equal([unanswered.sent(), unanswered.state()], ['LOUNGE:Ann LEAVE', 'Left']);
});

test('a visit that fails says why, in the words of the lounge', () => {
  const reasonOf = (member) => member.actor.getSnapshot().output.reason;
  assert.is(
    reasonOf(visit(startLounge({ forever: false }), 'Ann')),
    'There is no lounge at 10.0.0.100:4444. To play there, use battleship play.',
  );
  const lounge = two();
  lounge.enter('', lounge.ann.context().token);
  assert.is(reasonOf(lounge.ann), 'You have come back from another terminal.');
  lounge.lobby.send({ type: 'halt' });
  const late = visit(lounge, 'Cy');
  assert.is(reasonOf(lounge.bob), 'The lounge has been closed.');
  assert.match(reasonOf(late), 'Cannot connect to a lounge at 10.0.0.100:4444');
  assert.is(reasonOf(scripted('ERROR:LOUNGE_FULL:It is full.')), 'It is full.');
  assert.is(reasonOf(scripted('ERROR:LOUNGE_FULL')), 'LOUNGE_FULL');
});

test('a lounge that has started anew has a new chat', () => {
  const member = scripted('CHAT:7:Bob:old', 'READY');
  member.drop();
  member.connect('WELCOME:Ann:other:salvo:5', 'CHAT:1:Bob:new', 'READY');
  assert.is(member.sent(), 'LOUNGE:Ann LOUNGE:Ann:key');
  const { log, terms } = member.context();
  assert.equal([log.at(-2).text, terms], ['new', { rules: 'salvo', seconds: 5 }]);
});

test('whatever a lounge sends, only so much of it is kept', () => {
  const rows = Array.from({ length: MAX_STANDINGS + 1 }, (_, row) => row);
  const member = scripted('READY', 'CANCELLED:No:Such:left');
  assert.equal(member.context().log, []);
  member.hear(...rows.map((row) => `PERSON:p${row}:free:0:0:0`));
  member.hear('PERSON:p1:gone:0:0:0', 'PERSON:Late:free:0:0:0');
  member.hear(...rows.slice(0, MAX_PEOPLE + 1).map((row) => `OFFER:p${row}:Ann:mini:0`));
  const { people, challenges, log } = member.context();
  assert.equal([people.length, challenges.length, log.length], [MAX_STANDINGS, MAX_PEOPLE, 50]);
  assert.equal([people[1].name, people.at(-1).name], ['p2', 'Late']);
});

test('a pastime is told once, and again after a drop', () => {
  const { ann, bob, clock } = two();
  const activity = () => bob.context().people[0].activity;
  ann.send({ type: 'doing', pastime: 'computer' });
  assert.is(activity(), 'computer');
  ann.cut();
  ann.send({ type: 'doing', pastime: 'watching' });
  clock.advance(1000);
  assert.is(activity(), 'watching');
  ann.send({ type: 'doing' });
  assert.is(activity(), undefined);
});

test('these tests take every transition', () => assertEveryTransitionTaken(memberMachine));

test.run();
