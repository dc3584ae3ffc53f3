// Bots as processes: in a tournament, and wherever a level can stand.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { computerPlan, peerPlan } from '../../dist/commands/shared/game-flags.js';
import { MINI } from '../../dist/game/rules.js';
import { Bot } from '../../dist/io/processes/bot.js';
import {
  isAlive,
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
  until,
} from '../support/programs.js';
import { shipLines } from '../support/refereed.js';

test.after.each(stopPrograms);

let scripts = 0;
/** A bot whose command is one word. */
function bot(script) {
  const path = scratchFile(`bot-${++scripts}`);
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

const JS = bot(`exec "${process.execPath}" examples/wire-bot.js`);
const PYTHON = bot('exec python3 examples/wire-bot.py');
const PLACE = `printf '%s\\n' ${shipLines('PLACE')
  .map((line) => `'${line}'`)
  .join(' ')}`;
/** It places, and answers each turn of its own with `move`. */
const placing = (move) =>
  bot(
    `while read line; do case $line in SEAT*) me=\${line#SEAT:}; ${PLACE};; TURN:\${me%%:*}) ${move};; esac; done`,
  );

async function tournament(words) {
  const path = scratchFile(`standings-${++scripts}.json`);
  const run = await launch(`cli tournament ${words} --json ${path}`).ended();
  assert.is(run.code, 0, run.stderr);
  return { ...run, ...JSON.parse(readFileSync(path, 'utf8')) };
}

test('the example bots play every rule set with no forfeit, and a saved game opens in the review', async () => {
  const folder = scratchFile('saved');
  for (const rules of ['classic', 'salvo', 'mini']) {
    const { entrants } = await tournament(
      `${PYTHON} ${JS} Easy --games 2 --rules ${rules} --move-time 30 --save ${folder}`,
    );
    assert.equal(
      entrants.map(({ name, games, forfeits }) => [name, games, forfeits]),
      [PYTHON, JS, 'Easy'].map((name) => [name, 4, 0]),
    );
  }
  const seats = ['1-2-0001', '1-2-0002'].map(
    (id) => JSON.parse(readFileSync(`${folder}/${id}.json`)).player,
  );
  assert.equal(seats, [1, 2]);
  assert.equal(readdirSync(folder).slice(6), ['run-1', 'run-2']);
  assert.match(
    (await launch(`cli review ${folder}/2-3-0001.json --player 2`).ended()).stdout,
    /\nSkill \d+%/,
  );
  const replay = await launch(`cli replay ${folder}/2-3-0001.json`).ended();
  assert.match(replay.stderr, 'is a saved game, not a trace. "battleship review" opens it.');
});

test('a seed repeats the results on any number of cores, and a clear lead is called significant', async () => {
  const [one, two] = await Promise.all(
    [1, 2].map((jobs) => tournament(`easy hard --rules mini --games 120 --seed 4 --jobs ${jobs}`)),
  );
  assert.equal([one.stdout, one.entrants], [two.stdout, two.entrants]);
  assert.match(one.stdout, 'is significant (p < 0.001): entrant 2 is stronger');
});

test('a bot that goes wrong loses that game with the reason, and is started anew', async () => {
  const faults = new Map([
    [bot("printf 'oops \\033[2J\\n' >&2; exit 3"), 'stopped with an error (exit code 3)'],
    [bot('yes SAY:hi'), 'sent over 1000 lines for one move'],
    [
      bot('echo debugging; cat >/dev/null'),
      'sent "debugging", which is no move (a log belongs on standard error)',
    ],
    [
      placing('echo FIRE:A1'),
      'sent "FIRE:A1", which was refused: You already fired at that cell, or named it twice',
    ],
    [
      placing('printf "FIRE:A1\\nFIRE:A2\\n"'),
      'fired out of turn, with "FIRE:A2". Answer only a TURN with the number from your SEAT',
    ],
    [
      bot('yes PLACE:Cruiser:J1:J2 | head -5; cat >/dev/null'),
      'sent "PLACE:Cruiser:J1:J2", which was refused: The Cruiser has 3 cells',
    ],
    [placing('echo RESIGN'), 'resigned'],
  ]);
  const runs = await Promise.all(
    [...faults.keys()].map((command) => tournament(`${command} easy --games 2 --move-time 30`)),
  );
  assert.equal(
    runs.map(({ entrants }) => entrants[0].reasons),
    [...faults.values()].map((reason) => [{ reason, games: 2 }]),
  );
  assert.equal(runs[0].stderr.match(/^\[1\].*/gm), ['[1] oops \\x1b[2J']);
});

test('a bot that takes itself for player 1 is told that it fired out of turn', async () => {
  const command = bot(`while read line; do case $line in
    SEAT*) set -- A1 A2 A3 A4 B1 B2 B3 B4 C1 C2 C3 C4 D1 D2 D3 D4; echo PLACE:B1:B2:B3;;
    TURN:1) echo FIRE:$1; shift;; esac; done`);
  const { entrants } = await tournament(
    `${command} hard --rules mini --games 6 --seed 1 --move-time 30`,
  );
  assert.equal(
    entrants[0].reasons.map(({ reason }) => reason.split(',')[0]),
    ['fired out of turn at the end of the game before'],
  );
});

test('crashes with different exceptions are different reasons, and each log is shown once', async () => {
  const starts = scratchFile('crashes');
  const command = bot(`echo >>${starts}
    if [ $(wc -l <${starts}) = 3 ]; then echo 'KeyError: 7'; else echo "at $$ java.io.IOException"; fi >&2
    exit 1`);
  const { entrants, stderr } = await tournament(`${command} easy --games 3 --move-time 30`);
  assert.equal(entrants[0].reasons, [
    { reason: 'stopped with an error (exit code 1), after it had logged IOException', games: 2 },
    { reason: 'stopped with an error (exit code 1), after it had logged KeyError', games: 1 },
  ]);
  assert.is(stderr.match(/^\[1\].*/gm).length, 2);
});

test("one bot's crashes cost the other neither a game nor its process", async () => {
  const starts = scratchFile('starts');
  const { entrants } = await tournament(
    `${bot(`echo >>${starts}; exec ${JS}`)} ${bot('exit 1')} --games 4 --move-time 30`,
  );
  // One start is for its trial.
  assert.equal([entrants[0].wins, readFileSync(starts, 'utf8')], [4, '\n\n']);
});

for (const [name, words, code] of [
  ['a move time', '--move-time 0.05', 0],
  ['Ctrl-C', '--move-time 600', 130],
]) {
  test(`${name} leaves nothing of a bot that hangs`, async () => {
    const pids = scratchFile(`pids-${code}`);
    writeFileSync(pids, '');
    const run = launch(
      `cli tournament ${placing(`trap '' TERM INT; sleep 600 & echo $$ $! >>${pids}; wait`)} easy --games 1 ${words}`,
    );
    if (code) await until(() => readFileSync(pids, 'utf8')).then(() => run.child.kill('SIGINT'));
    assert.is((await run.ended()).code, code);
    assert.is(run.stdout.includes('it gave no move in 0.05 s'), code === 0);
    await until(() => !(readFileSync(pids, 'utf8').match(/\d+/g) ?? []).some(isAlive));
  });
}

test('over the classic wire a bot hears a referee, in one process for the series, with no REVEAL', async () => {
  const heard = scratchFile('heard');
  const host = launch(`cli host 0 --games 2 --bot ${bot(`tee ${heard} | ${JS}`)}`);
  const [, port] = await host.says(/TCP port (\d+)/);
  assert.is(
    (
      await resultsOf([
        host,
        launch(`cli join localhost ${port} --games 2 --auto --level adaptive`),
      ])
    )
      .sort()
      .join(),
    'lost,won',
  );
  const turn =
    'TURN:1\n(HIT|MISS):1:\\w+\n(SUNK:1:.+\n)?(TURN:2\n(HIT|MISS):2:\\w+\n(SUNK:2:.+\n)?)?';
  assert.match(
    readFileSync(heard, 'utf8'),
    new RegExp(`^(RULES:classic\nSEAT:1:bot\n(${turn})+GAME OVER:[12]:SUNK\n){2}$`),
  );
});

test('a bot plays at a referee, is the opponent in solo, and is measured in the arena', async () => {
  const referee = await launchReferee('--rules salvo');
  const players = [JS, PYTHON].map((command) =>
    launch(`cli play localhost ${referee.port} --bot ${command}`),
  );
  assert.equal(await resultsOf(players), ['won', 'lost']);
  const [solo, arena] = await Promise.all(
    [`solo --auto --bot ${JS}`, `arena --games 3 --json --level adaptive --bot ${JS}`].map(
      (words) => launch(`cli ${words}`).ended(),
    ),
  );
  assert.match(solo.stdout, /^Playing the bot[^]*\nYou (won|lost)/);
  assert.equal(
    JSON.parse(arena.stdout).levels.map(({ level, games }) => [level, games]),
    [
      ['adaptive', 3],
      [JS, 3],
    ],
  );
});

test('outside a tournament, a bot that goes wrong ends the command with the reason', async () => {
  const cases = [
    [
      `solo --bot ${placing('echo FIRE:Z9')}`,
      'The bot sent "FIRE:Z9", which was refused: "Z9" is off the grid',
    ],
    [
      `arena --bot ${bot('yes PLACE:A1 | head -5; cat >/dev/null')}`,
      'The bot sent "PLACE:A1", which is no ship of these rules. The ship\'s name must be',
    ],
    ['solo --bot no-such-bot', 'could not be started: there is no such command (exit code 127).'],
  ];
  for (const [words, reason] of cases) {
    const run = launch(`cli ${words}`);
    run.type('A1');
    const { code, stderr } = await run.ended();
    assert.equal([code, stderr.includes(reason)], [1, true], stderr);
  }
});

test('a level or a bare file after --bot is refused, and the error says what was meant', async () => {
  const { code, stdout, stderr } = await launch('cli arena --bot hrad').ended();
  assert.equal(
    [code, stdout, stderr],
    [1, '', 'Cannot start "hrad": no program has that name; did you mean --level hard?\n'],
  );
  assert.throws(() => computerPlan(MINI, { bot: 'Easy' }), /did you mean --level easy\?/);
  assert.throws(() => peerPlan({}, { bot: 'README.md' }), /a file needs its interpreter/);
  assert.is(peerPlan({}, { bot: 'head' }).autopilot.bot, 'head');
});

test('the reason says in words how a process ended', async () => {
  const reasonOf = (command) =>
    new Bot(command, { moveTimeMs: 30_000, random: Math.random, log() {}, onGroup() {} })
      .answer()
      .catch(({ message }) => message);
  assert.equal(await Promise.all(['true', 'kill $$', 'exit 139'].map(reasonOf)), [
    'quit before the game was over (exit code 0)',
    'crashed or was killed (signal SIGTERM)',
    'crashed or was killed (signal SIGSEGV)',
  ]);
});

test.run();
