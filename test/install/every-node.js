// One build, run by the oldest and the newest Node that we support, and by one that is too old.
// It needs the npm registry.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  BROADCAST,
  freeUdpPort,
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
} from '../support/programs.js';

const [, OLDEST] = /^>=(\d+\.\d+)$/.exec(JSON.parse(readFileSync('package.json')).engines.node);
/** It is older than 20.17, and lacks much that was added to both 20 and 22. */
const BETWEEN = '21.0.0';
const NEWEST = '26';
const TOO_OLD = '12';
const AUTO = '--auto --level easy';

const usualNode = process.execPath;

/** From now on `launch` starts programs with this version. */
function useNode(version) {
  const folder = scratchFile(`node-${version}`);
  execFileSync(usualNode, ['test/install/fetch-tools.js', folder, `node@${version}`]);
  process.execPath = `${folder}/node_modules/.bin/node`;
  assert.match(execFileSync(process.execPath, ['--version']).toString(), `v${version}`);
}

async function assertRuns(commandLine, input, pattern, exitCode = 0) {
  const { code, stdout, stderr } = await launch(commandLine, input).ended();
  assert.is(code, exitCode, `${commandLine}: ${stderr}`);
  assert.match(stdout, pattern);
  assert.not.match(stderr, /Warning|Error/);
}

test.after.each(stopPrograms);

for (const version of [`${OLDEST}.0`, BETWEEN, NEWEST]) {
  test(`Node ${version} plays a classic game by broadcast to its end`, async () => {
    useNode(version);
    const command = `cli ${BROADCAST} ${await freeUdpPort()} --listen 0.5 ${AUTO}`;
    assert.equal(await resultsOf([launch(command), launch(command)]), ['won', 'lost']);
  });

  test(`Node ${version} plays a mini game through a referee to its end`, async () => {
    const referee = await launchReferee('--rules mini');
    const players = [1, 2].map(() => launch(`mini 127.0.0.1 ${referee.port} --auto`));
    assert.equal([await resultsOf(players), (await referee.ended()).code], [['won', 'lost'], 0]);
    // V8 complains there of a flag that it does not know.
    assert.is(referee.stderr, '');
  });

  test(`Node ${version} runs play, watch, host and join`, async () => {
    const { port } = await launchReferee('--rules salvo');
    const person = launch(`cli play 127.0.0.1 ${port} --no-save`);
    await person.says(/Waiting/);
    const computer = launch(`cli play 127.0.0.1 ${port} ${AUTO}`);
    await person.says(/Your turn/);
    const spectator = launch(`cli watch 127.0.0.1 ${port}`);
    await spectator.says(/Watching/);
    person.type('resign');
    await Promise.all([spectator, computer].map((one) => one.says(/won by forfeit/)));

    const host = launch(`cli host 0 ${AUTO}`);
    const [, hostPort] = await host.says(/TCP port (\d+)/);
    const guest = launch(`cli join 127.0.0.1 ${hostPort} ${AUTO}`);
    assert.equal(await resultsOf([host, guest]), ['won', 'lost']);
  });

  test(`Node ${version} runs every other command`, async () => {
    const [trace, marks] = ['trace', 'marks'].map((name) => scratchFile(`${name}-${version}`));
    await assertRuns(`cli solo ${AUTO} --inspect --trace ${trace}`, '', /You (won|lost)/);
    await assertRuns(`cli replay ${trace}`, '', /You (won|lost)/);
    await assertRuns('cli solo', 'A1\nquit\n', 'You fired at A1');
    await assertRuns('cli resume', 'quit\n', 'You fired at A1');
    await assertRuns('cli history', '', 'unfinished');
    await assertRuns('cli review', '', 'Shot 1: A1');
    await assertRuns('cli menu --plain', '6\n', '6. Quit');
    await assertRuns('mini solo --auto', '', /You (won|lost)/);
    await assertRuns('cli arena --games 2', '', 'hard');
    await assertRuns('cli tournament easy normal --games 2', '', 'Elo');
    await assertRuns('cli machines', '', 'classic');
    await assertRuns('cli playground --no-open', '', '.html');
    const client = `${process.execPath} dist/cli.js {address} {port} --listen 1 ${AUTO}`;
    await assertRuns(`cli check --only 1 --listen 1 -- ${client}`, '', /pass/i);
    // One of the three is empty, and so needs a person.
    const submissions = 'test/released/samples/grading/class';
    await assertRuns(
      `cli grade ${submissions} --out ${marks} --no-sandbox --listen 1 --timeout 2`,
      '',
      /./,
      1,
    );
    assert.match(readFileSync(`${marks}/marks.csv`, 'utf8'), /^sample-correct,\d/m);
  });
}

test(`Node ${TOO_OLD} is told which version is needed`, async () => {
  useNode(TOO_OLD);
  for (const command of ['cli --help', 'cli grade', 'mini solo', 'referee']) {
    const { code, stderr } = await launch(command).ended();
    assert.is(code, 1);
    assert.match(
      stderr,
      new RegExp(`^Battleship needs Node ${OLDEST} or later, and this is 12[.\\d]+\\n$`),
    );
  }
});

test.run();
