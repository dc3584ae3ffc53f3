// A class's contest: the roster, the trials, the folder of --out, and carrying on.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { namedOf, parseRequest } from '../../dist/commands/tournament/options.js';
import { ContestFolder } from '../../dist/commands/tournament/folder.js';
import { changesOf, membersOf } from '../../dist/commands/tournament/lineup.js';
import { readRoster } from '../../dist/commands/tournament/roster.js';
import { pairingsOf } from '../../dist/commands/tournament/schedule.js';
import { whyUnstarted } from '../../dist/commands/tournament/unstartable.js';
import { Contest } from '../../dist/game/contest.js';
import { isAlive, launch, scratchFile, stopPrograms, until } from '../support/programs.js';

test.after.each(stopPrograms);

const read = (...path) => readFileSync(join(...path), 'utf8');
const tournament = (words) => launch(`cli tournament --rules mini --jobs 1 ${words}`);

let folders = 0;
function folderOf(files) {
  const folder = scratchFile(`class-${++folders}`);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A mini bot that runs `turn` for each shot, with the next unused cell in $1. */
const botThat = (turn) => `while read line; do case $line in
  SEAT*) me=\${line#SEAT:}; set -- A1 A2 A3 A4 B1 B2 B3 B4 C1 C2 C3 C4 D1 D2 D3 D4; echo PLACE:B1:B2:B3;;
  TURN:\${me%%:*}) ${turn}; shift;; esac; done`;

const thrownBy = (run) => {
  try {
    run();
  } catch ({ message }) {
    return message;
  }
};

test('a roster is read as a spreadsheet saves it, with folders relative to it', () => {
  const text =
    '\ufeffOur class\r\n\r\nFolder;NAME;Command\r\nada; Ada  L ;"a; b"\r\n;;\r\n;Bo;hard\r\n';
  const folder = folderOf({ 'roster.csv': text, 'ada/bot': '' });
  assert.equal(parseRequest(['--roster', join(folder, 'roster.csv'), 'easy']).terms.entries, [
    { command: 'easy', folder: process.cwd() },
    { name: 'Ada L', command: 'a; b', folder: join(folder, 'ada') },
    { name: 'Bo', command: 'hard', folder },
  ]);
});

test('a column that is not read is named as it was typed', () => {
  const [folder, warnings] = [folderOf({ r: 'Name,Prénom,E-mail,command' }), []];
  readRoster(join(folder, 'r'), (warning) => warnings.push(/".*"/.exec(warning)[0]));
  assert.equal(warnings, ['"Prénom"', '"E-mail"']);
});

test('a wrong roster or option is refused with its cause', () => {
  const roster = (rows) => ['--roster', join(folderOf({ r: `name,command,folder\n${rows}` }), 'r')];
  for (const [args, message] of [
    [roster('Ada,easy\nADA,hard'), 'line 3: "ADA" is listed twice.'],
    [roster(',easy'), 'line 2: it has no name.'],
    [roster('Ada,'), 'line 2: "Ada" has no command.'],
    [roster('Ada,easy,ada'), 'line 2: there is no folder "ada".'],
    [roster('Zoë,easy,zoë \x1bm'), 'there is no folder "zoë \\x1bm".'],
    [roster('李明,\n,easy'), /line 2: "李明" has no command.\n.*line 3: it has no name/],
    [roster('Ada,easy'), 'Give from 2 to 200 entrants, not 1.'],
    ['easy easy easy --sprt'.split(' '), '--sprt needs exactly two entrants'],
    ['easy hard --replay hard'.split(' '), '--replay needs --out.'],
    ['easy hard --out x --replay Bo'.split(' '), 'none is called "Bo".'],
    ['éasy1 hard --out x --replay Easy'.split(' '), 'Did you mean "éasy1"?'],
    ['sh README.md easy'.split(' '), 'a file needs its interpreter'],
    ['easy easy --elo1 5'.split(' '), '--elo1 needs --sprt.'],
    ['easy easy --sprt --elo1 -5'.split(' '), '--elo1 (-5) must be above --elo0 (0).'],
    ['easy easy --sprt --beta 5'.split(' '), '--beta must be a number between 0 and 0.5'],
  ])
    assert.match(
      thrownBy(() => parseRequest(args)),
      message,
    );
});

test('an argument that cannot be started is an error before any game', async () => {
  const json = scratchFile('none.json');
  const { code, stdout, stderr } = await tournament(`hrad easy --json ${json}`).ended();
  assert.equal([code, stdout, existsSync(json)], [2, '', false]);
  assert.match(stderr, /^Cannot start "hrad": .*did you mean hard\?\n$/);
  const causeOf = (command, fault) =>
    whyUnstarted({ command, folder: '.' }, fault, ['sh: 1: oops']);
  assert.equal(
    [
      causeOf("echo 'a", 'stopped'),
      causeOf('./README.md', 'could not be started'),
      causeOf('medium', 'could not be started'),
      causeOf('python3 none.py', 'stopped'),
    ],
    [
      'oops',
      'not executable',
      'no program has that name, and the levels are easy, normal, hard, adaptive',
      undefined,
    ],
  );
});

test('of two bots that fail before the first shot neither wins, and the page has both causes', async () => {
  const folder = folderOf({ r: 'name,command,folder\nAda,hrad\nBo,bot.py,b', 'b/bot.py': '' });
  const words = `--roster ${folder}/r --games 4 --out ${folder}/out`;
  await tournament(words).ended();
  const page = read(folder, 'out/index.html');
  assert.equal(page.match(/It won \d+ of \d+/g), Array(2).fill('It won 0 of 4'));
  assert.match(page, /\n-- It could not be started: .*did you mean hard\? .*\nin {2}RESIGNED/);
  assert.match(read(folder, 'out/lost/2-to-1.txt'), 'a file needs its interpreter');

  const request = parseRequest(`${words} --rules mini`.split(' '));
  const contest = new Contest(request.terms.entries.map(namedOf), request.terms);
  new ContestFolder(`${folder}/out`, request).recall(contest);
  assert.equal([contest.lossesOf(0, 1), contest.lossesOf(1, 0)], [3, 3]);
});

test('broken bots are reported once and withdrawn, and the page shows why, as text, until they are mended', async () => {
  const folder = folderOf({
    'roster.csv': 'name,command,folder\nZoë,sh bot,a\n<i>Bo</i>,sh bot,b\nCy,no-such-bot\n',
    'a/bot': botThat('echo chatter >&2; echo FIRE:$1'),
    'b/bot': botThat('echo "<b>oops</b>" >&2; echo FIRE:$1$BATTLESHIP_SEED'),
  });
  const words = `--roster ${folder}/roster.csv --move-time 30 --out ${folder}/out --save ${folder}/games`;
  const { code, stdout, stderr } = await tournament(`${words} --games 20`).ended();
  const { entrants, isComplete } = JSON.parse(read(folder, 'out/standings.json'));
  assert.equal([code, isComplete], [0, true]);
  assert.equal(
    entrants.map(({ name, games, forfeits, isWithdrawn }) => [name, games, forfeits, isWithdrawn]),
    [
      ['Zoë', 40, 0, false],
      ['<i>Bo</i>', 40, 40, true],
      ['Cy', 40, 40, true],
    ],
  );
  assert.equal(stderr.match(/.*(trial game:|oops|chatter)/g), [
    '<i>Bo</i> failed its trial game:',
    '[<i>Bo</i>] <b>oops',
    'Cy failed its trial game:',
  ]);
  assert.match(stdout, /\nAgainst +Zoë /);
  assert.match(
    stdout,
    /\n<i>Bo<\/i> forfeited 3 games: it sent "FIRE:A1\d+" \(for example\), which/,
  );
  const page = read(folder, 'out/index.html');
  assert.not.match(page, /<[ib]>/);
  assert.match(
    page,
    /<pre>&#60;b&#62;oops.*<pre>in {2}RULES:mini\n[^<]*\nout FIRE:A1\d+\nin {2}ERROR/,
  );
  assert.is(read(folder, 'out/lost/2-to-1.txt').match(/^log <b>oops<\/b>$/gm).length, 3);
  const { ending, fault } = JSON.parse(read(folder, 'games/1-2-0001.json'));
  assert.equal(ending, { winner: 1, how: 'FORFEIT' });
  assert.match(fault, /^sent "FIRE:A1\d+", which was refused: /);

  // Bo mends the bot, a late entrant heads the roster, and Cy leaves.
  const evidence = read(folder, 'out/lost/2-to-1.txt');
  writeFileSync(join(folder, 'b/bot'), botThat('echo FIRE:$1'));
  writeFileSync(
    join(folder, 'roster.csv'),
    'name,command,folder\nDi,easy\nZoë,sh bot,a\n<i>Bo</i>,sh bot,b\n',
  );
  await tournament(`${words} --games 2 --replay <i>Bo</i>`).ended();
  assert.equal(
    JSON.parse(read(folder, 'out/standings.json')).entrants.map((one) => [one.games, one.forfeits]),
    Array(3).fill([4, 0]),
  );
  assert.is(read(folder, 'out/lost/2-to-1.txt'), evidence);
  for (const file of read(folder, 'out/index.html').match(/lost\/[\w-]+\.txt/g))
    assert.not.match(read(folder, 'out', file), 'forfeited');
  assert.equal(
    ['4-1-0002', '4-5-0001', '1-2-0001'].map((name) => existsSync(`${folder}/games/${name}.json`)),
    [true, true, true],
  );
});

test('a busy bot, and what it has started, end when the tournament is killed', async () => {
  const folder = folderOf({
    'roster.csv': 'name,command\nAda,sh bot\nEasy,easy\n',
    bot: botThat('sleep 600 & echo $$ $! >pids; wait'),
    pids: '',
  });
  const run = tournament(`--roster ${folder}/roster.csv --move-time 600`);
  const pids = await until(() => /(\d+) (\d+)\n/.exec(read(folder, 'pids'))?.slice(1));
  assert.ok(pids.every(isAlive));
  run.child.kill('SIGKILL');
  await until(() => !pids.some(isAlive));
});

test('after Ctrl-C the saved games are exactly those that count', async () => {
  const folder = folderOf({ 'saved/.keep': '' });
  const records = () => readdirSync(`${folder}/saved`).filter((name) => name.endsWith('.json'));
  const run = launch(
    `cli tournament easy normal --rules mini --jobs 2 --games 10000 --json ${folder}/json --save ${folder}/saved`,
  );
  await until(() => records().length > 20);
  run.child.kill('SIGINT');
  assert.is((await run.ended()).code, 130);
  assert.is(records().length, JSON.parse(read(folder, 'json')).totals.played);
});

test('Ctrl-C prints and writes the standings, and the same command plays only the rest', async () => {
  const hangs = '[ $1 = A1 ] && echo >>games; [ -e hold ] && [ $(wc -l <games) = 5 ] && sleep 600';
  const folder = folderOf({
    'roster.csv': 'name,command\nAda,sh bot\nEasy,easy\n',
    bot: botThat(`${hangs}; echo FIRE:$1`),
    games: '',
    hold: '',
  });
  const words = `--roster ${folder}/roster.csv --games 6 --move-time 600 --out ${folder}/out --json ${folder}/json --save ${folder}/saved`;
  const first = tournament(words);
  await until(() => read(folder, 'games').length === 5);
  const refusal = thrownBy(
    () => new ContestFolder(`${folder}/out`, parseRequest(['easy', 'easy'])),
  );
  assert.match(refusal, `in use by process ${first.child.pid}, so it is left as it is. Wait for`);
  first.child.kill('SIGINT');
  assert.is((await first.ended()).code, 130);
  assert.match(first.stdout, /\d\/3 .* Ada\n[^]*standings so far/);
  const before = JSON.parse(read(folder, 'json'));
  assert.equal([before.isComplete, before.entrants[0].games], [false, 3]);

  appendFileSync(join(folder, 'out/.progress/contest.jsonl'), '{"winner":0,"lo');
  writeFileSync(join(folder, 'out/index.html'), 'my notes');
  const second = await tournament(words).ended();
  assert.equal([second.code, second.stderr.includes('--replay NAME')], [0, true]);
  const after = JSON.parse(read(folder, 'json'));
  // Two trials, the six games, and the one that was cut short.
  assert.equal(
    [after.isComplete, after.entrants[0].games, after.seed, read(folder, 'games').length],
    [true, 6, before.seed, 9],
  );
  assert.is(read(folder, 'out/index.edited-1.html'), 'my notes');
  assert.equal(
    ['1-2-0001.json', '1-2-0006.json', 'run-1'].map((name) =>
      existsSync(`${folder}/saved/${name}`),
    ),
    [true, true, false],
  );
});

test('with fewer --games the later records stay, and the page says that its files hold more', async () => {
  const folder = folderOf({ 'saved/.keep': '' });
  const run = (games) =>
    tournament(`easy hard --games ${games} --out ${folder}/out --save ${folder}/saved`).ended();
  const LATER = "also keep an earlier run's games after game 2 of a pairing";
  assert.not.match((await run(3)).stderr, 'played earlier');
  assert.not.match(read(folder, 'out/index.html'), 'also keep');
  assert.match((await run(2)).stderr, /All these games were played earlier.*--replay.*\n$/);
  assert.match(read(folder, 'out/index.html'), LATER);
  assert.equal(readdirSync(`${folder}/saved`), [
    '.keep',
    '1-2-0001.json',
    '1-2-0002.json',
    '1-2-0003.json',
  ]);
  await run('2 --replay easy');
  assert.not.match(read(folder, 'out/index.html'), 'also keep');
  // The first entrant now has the later number, and the record is still from its side.
  const { opponent, player } = JSON.parse(read(folder, 'saved/3-2-0001.json'));
  assert.equal([opponent, player], ['hard', 2]);
});

test('Ctrl-C during the trials leaves the results as they were, and asks for --replay again', async () => {
  const folder = folderOf({
    'roster.csv': 'name,command\nAda,sh bot\nEasy,easy\n',
    bot: botThat('echo FIRE:$1'),
  });
  const words = `--roster ${folder}/roster.csv --games 1 --move-time 600 --out ${folder}/out --json ${folder}/json`;
  await tournament(words).ended();
  writeFileSync(join(folder, 'bot'), 'touch started; sleep 600');
  const run = tournament(`${words} --replay Ada`);
  await until(() => existsSync(join(folder, 'started')));
  run.child.kill('SIGINT');
  assert.match((await run.ended()).stderr, /nothing has changed.*give --replay again/);
  assert.is(read(folder, 'json'), read(folder, 'out/standings.json'));
});

/** What a run would take over from a folder that has this progress. */
function carryOn(progress, words, path = '.progress/contest.jsonl') {
  const request = parseRequest(`${words} --rules mini --out x`.split(' '));
  const folder = new ContestFolder(folderOf({ [path]: progress }), request);
  const contest = new Contest(request.terms.entries.map(namedOf), folder.terms);
  const said = folder.recall(contest);
  return { folder, contest, said, wins: contest.score().entrants.map(({ wins }) => wins) };
}

test('progress of version 1 is carried on from, and any other folder is left alone', () => {
  const sample = read('test/samples/contest-v1.jsonl');
  const words = 'easy hard --games 4';
  const { folder, said, wins } = carryOn(sample, words);
  assert.equal(
    [folder.terms.seed, said, wins],
    [7, ['Counting 3 games played earlier, and playing up to 1 more.'], [0, 3]],
  );
  folder.begin();
  const rewritten = read(folder.path, '.progress/contest.jsonl').replace(/.*\n$/, '');
  assert.match(rewritten, /^{"version":2,/);
  assert.equal(carryOn(rewritten, words).wins, [0, 3]);
  for (const [args, message] of [
    [[sample, `${words} --move-time 5`], 'To carry it on, give --move-time 1.'],
    [[sample, `${words} --seed 8 --sandbox`], 'leave out --sandbox and give --seed 7.'],
    [[sample.replace('"sandbox":false', '"sandbox":true'), words], 'on, give --sandbox.'],
    [[sample, 'normal adaptive'], 'no entrant has the same command and folder'],
    [[sample.replace('"version":1', '"version":3'), words], 'is from a later version'],
    [[sample.replace('"number":1', '"number":0'), words], 'is damaged in line 4'],
    [[sample.replace(/.*"pid".*\n/, ''), words], 'is damaged in line 2'],
    [[`${sample}null\n`, words], 'is damaged in line 6'],
    [['mine', words, 'index.html'], 'has its own index.html'],
  ])
    assert.match(
      thrownBy(() => carryOn(...args)),
      message,
    );
});

test('a change of entrants or of --games keeps every game that still counts, and says so', () => {
  // Ann and Bo played 2 games. Then Cy came, and Ann started over.
  const sample = read('test/samples/contest-v2.jsonl');
  const uncounted = (games) => `Kept in the folder, but not counted: ${games} earlier games.`;
  const counting = (games, left) =>
    `Counting ${games} games played earlier, and playing up to ${left} more.`;
  for (const [rows, options, ids, lines] of [
    ['Bo,hard Cy,normal Ann,easy', '--games 3', [1, 3, 2], [uncounted(2), counting(6, 3)]],
    [
      'Di,easy Ann,easy Bo,hard',
      '--games 2',
      [4, 2, 1],
      ['New: Di.', 'Removed: Cy.', 'In the names of files, Di is 5.', uncounted(6), counting(2, 4)],
    ],
    [
      'Anne,easy Bo,hard Cy,hard',
      '--games 2',
      [2, 1, 4],
      [
        'Renamed, with games kept: Anne.',
        'Starting over, because the command or the folder has changed: Cy.',
        'In the names of files, Cy is 5.',
        uncounted(6),
        counting(2, 4),
      ],
    ],
    [
      'Ann,easy Bo,hard Cy,normal',
      '--games 2 --replay bo',
      [2, 4, 3],
      [
        'Starting over, as --replay asks: Bo.',
        'In the names of files, Bo is 5.',
        uncounted(6),
        counting(2, 4),
      ],
    ],
  ]) {
    const roster = join(folderOf({ r: `name,command ${rows}`.replaceAll(' ', '\n') }), 'r');
    const { folder, said } = carryOn(sample, `--roster ${roster} ${options}`);
    assert.equal([folder.terms.ids, said], [ids, lines]);
  }
});

test('an entrant whose forfeits no longer count is named, since it may have been withdrawn', () => {
  const sample = read('test/samples/contest-v2.jsonl');
  const forfeit = { winner: 3, loser: 1, number: 2, shots: 0, fault: 'resigned' };
  const roster = join(folderOf({ r: 'name,command\nAnn,easy\nBo,hard' }), 'r');
  const { said } = carryOn(`${sample}${JSON.stringify(forfeit)}\n`, `--roster ${roster} --games 3`);
  assert.is(
    said[1],
    'Playing on even if they had been withdrawn, because some of their forfeits no longer count: Bo.',
  );
});

test('more --games between two levels, in a new order, keep their sides and their batches', () => {
  const { folder, contest } = carryOn(
    read('test/samples/contest-v1.jsonl'),
    'hard easy --games 60',
  );
  assert.equal(
    pairingsOf(folder.terms, contest).map((one) => [one.sides[0].command, one.firstGame]),
    [
      ['easy', 0],
      ['easy', 50],
    ],
  );
});

test('saved games still count after a run without --save', () => {
  const [header, run, ...games] = read('test/samples/contest-v1.jsonl').split(/(?<=\n)/);
  const saving = run.replace('{', '{"save":"s",');
  const out = folderOf({ '.progress/contest.jsonl': [header, saving, ...games, run].join('') });
  function savedFiles(save) {
    const request = parseRequest(`easy hard --rules mini --save ${out}/${save}`.split(' '));
    const folder = new ContestFolder(out, request);
    folder.recall(new Contest(request.terms.entries.map(namedOf), folder.terms));
    return [...folder.savedFiles];
  }
  assert.equal(
    savedFiles('s').filter((name) => name.startsWith('1-2')),
    ['1-2-0001.json', '1-2-0002.json', '1-2-0003.json'],
  );
  assert.equal(savedFiles('other'), []);
});

test('a run says who plays on with earlier forfeits, and that it no longer saves its games', () => {
  const sample = read('test/samples/contest-v1.jsonl')
    .replace('{"pid"', '{"save":"games","pid"')
    .replace('{"winner"', '{"fault":"crashed","winner"');
  assert.match(
    carryOn(sample, 'easy hard --games 4').said.join('\n'),
    /^Playing on, with their earlier forfeits: easy\.\n.*\nWarning: the last run saved its games in \S+games, and this one does not\.$/,
  );
  assert.not.match(carryOn(sample, 'easy hard --games 3').said.join(), /forfeits|Warning/);
});

test('an entrant that comes back has its latest games again', () => {
  const [ann, bo] = ['Ann', 'Bo'].map((name) => ({ name, command: 'bot', folder: name }));
  const runs = [[{ id: 0, ...ann }], [{ id: 1, ...ann }], [{ id: 2, ...bo }]];
  const members = membersOf([ann, bo], runs, []);
  assert.equal(
    [members.map(({ id }) => id), changesOf(members, runs)],
    [[1, 2], ['Back, with the games of an earlier run: Ann.']],
  );
});

test('a seed repeats the games of the example bots', async () => {
  const folder = folderOf({
    'roster.csv': `name,command\nPy,python3 wire-bot.py\nJs,"${process.execPath} wire-bot.js"`,
  });
  for (const name of ['wire-bot.py', 'wire-bot.js']) cpSync(`examples/${name}`, join(folder, name));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  const [one, other] = await Promise.all(
    ['a', 'b'].map(async (out) => {
      const words = `--games 20 --seed 1 --move-time 30 --out ${folder}/${out}`;
      await tournament(`--roster ${folder}/roster.csv ${words}`).ended();
      return read(folder, out, 'lost/1-to-2.txt');
    }),
  );
  assert.match(one, 'GAME OVER');
  assert.is(one, other);
});

test('--sprt stops as soon as it has decided', async () => {
  const json = scratchFile('sprt.json');
  const { stdout } = await tournament(
    `hard easy --sprt --elo1 100 --seed 1 --json ${json}`,
  ).ended();
  const { sprt, entrants, isComplete } = JSON.parse(read(json));
  assert.equal([sprt.accepted, isComplete], ['H1', true]);
  // Two wins add 0.49.
  assert.ok(sprt.llr >= sprt.upper && sprt.llr < sprt.upper + 0.5);
  assert.match(
    stdout,
    `stronger than entrant 2: the test accepted H1 after ${entrants[0].games} games`,
  );
});

test.run();
