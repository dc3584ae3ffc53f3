// These play in a real terminal, so they need tmux.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import {
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
  until,
} from '../support/programs.js';
import { test } from '../tmux.js';

const PID_FILE = scratchFile('pid');
let terminals = 0;
let tmux;

function openTerminal(commandLine) {
  const socket = scratchFile(`tmux-${++terminals}`);
  tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args], { encoding: 'utf8' });
  const program = `sh -c 'echo $$ >${PID_FILE}; exec "${process.execPath}" dist/${commandLine}'`;
  const script = `before=$(stty -g); ${program}; code=$?; [ "$before" = "$(stty -g)" ] && echo "exit $code, tty as it was"; cat`;
  tmux('new-session', '-d', '-x', '80', '-y', '24', 'sh', '-c', script);
  const screen = () => tmux('capture-pane', '-p');
  const shows = (pattern) =>
    until(
      () => pattern.exec(screen()),
      () => `${pattern} on:\n${screen()}`,
    );
  return {
    screen,
    shows,
    press: (...keys) => tmux('send-keys', ...keys),
    click: (x, y) =>
      tmux('send-keys', '-l', `\x1b[<0;${x + 1};${y + 1}M\x1b[<0;${x + 1};${y + 1}m`),
    async exitsWith(code) {
      await shows(new RegExp(`exit ${code}, tty as it was`));
      const modes = tmux(
        'display',
        '-p',
        '#{alternate_on}#{mouse_any_flag}#{mouse_sgr_flag} #{cursor_flag}#{wrap_flag}',
      );
      assert.is(modes, '000 11\n');
    },
  };
}

test.after.each(() => {
  stopPrograms();
  tmux?.('kill-server');
});

test('a whole classic game by keys and clicks, with a resize, then no rematch', async () => {
  const terminal = openTerminal('cli.js solo --seed 1 --level hard');
  await terminal.shows(/Your turn/);
  terminal.press('Down', 'Right', 'Right', 'Space');
  await terminal.shows(/Your shot B3[^]*Your turn/);
  terminal.click(71, 12);
  await terminal.shows(/Your shot J10[^]*Your turn/);
  tmux('resize-window', '-x', '50', '-y', '10');
  await terminal.shows(/too small/);
  tmux('resize-window', '-x', '80', '-y', '24');
  for (const cell of allCells(10).filter((open) => open !== 'B3')) {
    terminal.press(cell.toLowerCase(), 'Enter');
    const [, status] = await terminal.shows(
      new RegExp(`Your shot ${cell}:[^]*(Your turn|Rematch)`),
    );
    if (status === 'Rematch') break;
  }
  assert.match(
    terminal.screen(),
    /^ [A-J] .{30} {8}[A-J] .*#/m,
    "the computer's fleet is revealed",
  );
  terminal.press('n');
  await terminal.exitsWith(0);
  assert.match(terminal.screen(), /Your fleet +Opponent's waters[^]*You lost after \d+ shots/);
});

test('a whole mini game with the arrow keys and a click', async () => {
  const referee = await launchReferee();
  const terminal = openTerminal(`mini.js localhost ${referee.port}`);
  await terminal.shows(/Space picks the start/);
  terminal.press('Space', 'Escape');
  terminal.press('Down', 'Down', 'Down', 'Space', 'Right', 'Right', 'Space');
  await terminal.shows(/Waiting for your opponent/);
  const opponent = launch(`mini localhost ${referee.port}`, 'A1 B2 C3\nA1\nA2\n');
  await terminal.shows(/Your turn/);
  terminal.press('Space');
  await terminal.shows(/opponent fired at A1[^]*Your turn/);
  terminal.press('Down', 'Right', 'Space');
  await terminal.shows(/opponent fired at A2[^]*Your turn/);
  terminal.click(5, 16);
  await terminal.exitsWith(0);
  assert.match(terminal.screen(), /\| \| \|H\| \|[^]*You won in 3 shots/);
  assert.equal(await resultsOf([opponent]), ['lost']);
});

test('Ctrl-C behind an arrow key leaves the terminal as it was', async () => {
  const terminal = openTerminal('cli.js solo --place');
  await terminal.shows(/Arrange your fleet/);
  terminal.press('Up', 'C-c');
  await terminal.exitsWith(130);
});

for (const [signal, code] of [
  ['SIGTERM', 143],
  ['SIGHUP', 129],
  ['SIGALRM', 142],
]) {
  test(`${signal} leaves the terminal as it was`, async () => {
    const terminal = openTerminal('cli.js solo');
    await terminal.shows(/Your turn/);
    process.kill(Number(readFileSync(PID_FILE)), signal);
    await terminal.exitsWith(code);
  });
}

test('a replay steps on and back', async () => {
  const trace = scratchFile('game.jsonl');
  await launch(`cli solo --auto --level easy --trace ${trace}`).ended();
  const terminal = openTerminal(`cli.js replay ${trace}`);
  await terminal.shows(/move 0 of/);
  terminal.press('Down', 'Left');
  await terminal.shows(/move 9 of[^]*You fired at/);
  terminal.press('q');
  await terminal.exitsWith(0);
});

test.run();
