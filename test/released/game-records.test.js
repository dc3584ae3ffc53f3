// Game records of version 1: those that users have, and those that a seed promises.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';
import { assertFields, cellsOf, readJson, sample } from './support.js';

const HISTORY = readJson(sample('history.json'));

const gridOf = ({ rules }) => cellsOf(rules === 'mini' ? 4 : 10);

test.after.each(stopPrograms);

let homes = 0;

/** A data folder of its own, which starts with these of the sample games. */
function homeWith(games) {
  const home = scratchFile(`home-${++homes}`);
  for (const { id } of games)
    cpSync(sample('games', `${id}.json`), join(home, 'battleship/games', `${id}.json`));
  return {
    run: (commandLine, lines = []) =>
      launch(commandLine, `${lines.join('\n')}\n`, { XDG_DATA_HOME: home }).ended(),
    /** Oldest first, in whichever subfolder they are. */
    records: () =>
      readdirSync(home, { recursive: true })
        .filter((name) => name.endsWith('.json'))
        .map((name) => readJson(join(home, name)))
        .filter((record) => record.moves)
        .sort((a, b) => Date.parse(a.time) - Date.parse(b.time)),
  };
}

/** A record from the player's side, whichever seat that has. */
function gameIn({ rules, against, opponent, player, fleets, moves }) {
  return {
    rules,
    against,
    opponent,
    fleets: [fleets[player], fleets[3 - player]],
    moves: moves
      .split('; ')
      .map((move) => move.replace(/^\d/, (seat) => (Number(seat) === player ? 'mine' : 'theirs'))),
  };
}

test('history --json keeps its fields, and lists every sample', async () => {
  const { code, stdout, stderr } = await homeWith(HISTORY.games).run('cli history --json');
  assert.equal([code, stderr], [0, '']);
  assertFields(JSON.parse(stdout), HISTORY);
});

for (const game of HISTORY.games.filter(({ result }) => result === 'unfinished')) {
  test(`resume carries on a ${game.rules} game against ${game.opponent}`, async () => {
    const before = gameIn(readJson(sample('games', `${game.id}.json`)));
    const home = homeWith([game]);
    const open = gridOf(game).slice(game.shots, game.shots + 4);
    const { code, stderr } = await home.run(`cli resume ${game.id.slice(0, 4)}`, [...open, 'quit']);
    assert.equal([code, stderr], [0, '']);

    const after = gameIn(home.records().at(-1));
    assert.equal({ ...after, moves: after.moves.slice(0, before.moves.length) }, before);
    assert.match(after.moves[before.moves.length], `mine ${open[0]} `);
  });
}

// One of each kind: against a person, of salvo, and of mini.
for (const [what, id] of [
  ['the latest game', ''],
  ['a game by its id', 'tseg63o8'],
  ['a file', sample('games/abuu5y6y.json')],
]) {
  test(`review opens ${what}, and names each of the player's shots`, async () => {
    const home = homeWith(HISTORY.games);
    const { code, stdout, stderr } = await home.run(`cli review --plain ${id}`.trim());
    assert.equal([code, stderr], [0, '']);
    const game = HISTORY.games.find((one) => id.includes(one.id)) ?? HISTORY.games[0];
    for (const cell of gridOf(game).slice(0, game.shots))
      assert.match(stdout, new RegExp(`\\b${cell}\\b`));
  });
}

for (const [level, games] of Object.entries({ easy: [1, 2], normal: [1, 2], hard: [1, 2, 3] })) {
  test(`a seeded solo at ${level} has the released fleets and shots, in a rematch too`, async () => {
    const home = homeWith([]);
    const lines = games.flatMap(() => cellsOf(10));
    const { code } = await home.run(
      `cli solo --seed 11 --level ${level} --games ${games.length}`,
      lines,
    );
    assert.is(code, 0);
    assert.equal(
      home.records().map(gameIn),
      games.map((game) => gameIn(readJson(sample('solos', `${level}-${game}.json`)))),
    );
  });
}

test.run();
