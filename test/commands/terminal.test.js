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
import { SSH_OPTIONS } from '../support/ssh.js';
import { testNeeding } from '../needs.js';

const test = testNeeding('tmux', 'ssh');
const PID_FILE = scratchFile('pid');
let terminals = 0;
let tmux;

function openTerminal(commandLine, variables = 'LC_ALL=C.UTF-8', { hasJobControl } = {}) {
  const socket = scratchFile(`tmux-${++terminals}`);
  tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args], { encoding: 'utf8' });
  const command = commandLine.startsWith('ssh ')
    ? commandLine
    : `"${process.execPath}" dist/${commandLine}`;
  const program = `${variables} sh -c 'echo $$ >${PID_FILE}; exec ${command}'`;
  const script = `before=$(stty -g); ${program}; code=$?; [ "$before" = "$(stty -g)" ] && echo "exit $code, tty as it was"; cat`;
  const shell = hasJobControl
    ? ['env', 'HISTFILE=/dev/null', 'bash', '--norc']
    : ['sh', '-c', script];
  tmux('new-session', '-d', '-x', '80', '-y', '24', ...shell);
  if (hasJobControl) tmux('send-keys', program, 'Enter');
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

test('a game that starts where another was killed shows nothing of it', async () => {
  const terminal = openTerminal('cli.js solo --no-save', undefined, { hasJobControl: true });
  await terminal.shows(/Your turn/);
  process.kill(Number(readFileSync(PID_FILE, 'utf8')), 'SIGKILL');
  await until(() => tmux('display', '-p', '#{pane_current_command}').trim() === 'bash');
  terminal.press(`"${process.execPath}" dist/mini.js solo --no-save`, 'Enter');
  await terminal.shows(/Choose where your ship starts/);
  assert.not.match(terminal.screen(), /Carrier|Killed|Your turn/);
});

test('a whole classic game by keys and clicks, with a resize, then no rematch', async () => {
  const terminal = openTerminal('cli.js solo --seed 1 --level hard');
  await terminal.shows(/Your turn/);
  terminal.press('Down', 'Right', 'Right', 'Space');
  await terminal.shows(/Your shot B3[^]*Your turn/);
  terminal.click(72, 12);
  await terminal.shows(/Space fires at J10/);
  terminal.click(72, 12);
  await terminal.shows(/Your shot J10[^]*Your turn/);
  tmux('resize-window', '-x', '50', '-y', '10');
  await terminal.shows(/too small/);
  tmux('resize-window', '-x', '80', '-y', '24');
  await terminal.shows(/Your turn/);
  for (const cell of allCells(10).filter((open) => open !== 'B3')) {
    terminal.press(cell.toLowerCase(), 'Enter');
    const [, status] = await terminal.shows(
      new RegExp(`Your shot ${cell}:[^]*(Your turn|Opponent's turn|Rematch)`),
    );
    // Space only skips the beat before the computer's shot, or fires at a cell that is spent.
    if (status !== 'Rematch') terminal.press('Space');
    if ((await terminal.shows(/Your turn|Rematch/))[0] === 'Rematch') break;
  }
  assert.match(
    terminal.screen(),
    /│ {3}[A-J] .{33}│ {3}[A-J] .*[ABCSP]/,
    "the computer's fleet is revealed",
  );
  terminal.press('q');
  await terminal.exitsWith(0);
  assert.match(terminal.screen(), /Your fleet .* Opponent's waters[^]*You lost after \d+ shots/);
});

test('a whole mini game with the arrow keys and a click', async () => {
  const referee = await launchReferee();
  const terminal = openTerminal(`mini.js localhost ${referee.port}`);
  await terminal.shows(/Space picks the start/);
  terminal.press('Space');
  await terminal.shows(/Turn your ship/);
  terminal.press('Escape');
  await terminal.shows(/Space picks the start/);
  terminal.press('Down', 'Down', 'Down', 'Space', 'Right', 'Right', 'Space');
  await terminal.shows(/Waiting for your opponent/);
  const opponent = launch(`mini localhost ${referee.port}`, 'A1 B2 C3\nA1\nA2\n');
  await terminal.shows(/Your turn/);
  terminal.press('Space');
  await terminal.shows(/opponent fired at A1[^]*Your turn/);
  terminal.press('Down', 'Right', 'Space');
  await terminal.shows(/opponent fired at A2[^]*Your turn/);
  terminal.click(17, 18);
  terminal.click(17, 18);
  await terminal.exitsWith(0);
  assert.match(terminal.screen(), /\| \| \|H\| \|[^]*You won in 3 shots/);
  assert.equal(await resultsOf([opponent]), ['lost']);
});

test('no paste, Alt-Space, first click or key in a small window fires, and hints suit LC_ALL=C', async () => {
  const terminal = openTerminal('cli.js solo --seed 1', 'LC_ALL=C');
  await terminal.shows(/Your turn/);
  tmux('set-buffer', ' b7\n');
  tmux('paste-buffer', '-p');
  await terminal.shows(/Fire at: b7_/);
  terminal.press('C-u', 'M-Space');
  terminal.click(72, 12);
  terminal.press('?');
  await terminal.shows(/ 21 [^]*Space fires at J10/);
  assert.not.match(terminal.screen(), /Your shot|[^\n -~]/);
  tmux('resize-window', '-x', '50', '-y', '10');
  await terminal.shows(/too small/);
  terminal.press('Space', 'Enter', 'C-c');
  await terminal.exitsWith(130);
  assert.not.match(tmux('capture-pane', '-p', '-J', '-S', '-'), /Your shot/);
});

for (const signal of ['SIGSTOP', 'SIGTSTP']) {
  test(`after ${signal} from outside and fg, keys work at once again`, async () => {
    const terminal = openTerminal('cli.js solo', '', { hasJobControl: true });
    await terminal.shows(/Your turn/);
    process.kill(Number(readFileSync(PID_FILE)), signal);
    await terminal.shows(/Stopped/);
    terminal.press('clear; fg', 'Enter');
    await terminal.shows(/^\s*Battleship(?![^]*Stopped)[^]*Space fires at A1/);
    terminal.press('Down');
    await terminal.shows(/Space fires at B1/);
  });
}

test("Ctrl-S in the referee's terminal holds up no game", async () => {
  const terminal = openTerminal('referee.js 0 --host 127.0.0.1 --forever');
  const [, port] = await terminal.shows(/battleship-mini 127.0.0.1 (\d+)/);
  terminal.press('C-s');
  assert.equal(await resultsOf([1, 2].map(() => launch(`mini 127.0.0.1:${port} --auto`))), [
    'won',
    'lost',
  ]);
  assert.not.match(terminal.screen(), 'won');
  terminal.press('C-q');
  await terminal.shows(/player \d won/);
});

test('Ctrl-S in line mode does not stop a client from playing', async () => {
  const referee = await launchReferee();
  const terminal = openTerminal(`mini.js localhost ${referee.port} --plain --auto`);
  await terminal.shows(/Waiting/);
  terminal.press('C-s');
  assert.is((await launch(`mini localhost ${referee.port} --auto`).ended()).code, 0);
  terminal.press('C-q');
  await terminal.shows(/You (won|lost)/);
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

test("Escape in the beat before the computer's shot opens the list", async () => {
  const terminal = openTerminal('cli.js solo --no-save');
  await terminal.shows(/Your turn/);
  terminal.press('Space');
  await terminal.shows(/Your shot A1/);
  terminal.press('Escape');
  await terminal.shows(/What now\?/);
});

test('from the menu: list the keys, play, review, and come back', async () => {
  const home = scratchFile('menu');
  const terminal = openTerminal('cli.js', `XDG_DATA_HOME=${home} XDG_CONFIG_HOME=${home}`);
  await terminal.shows(/Play the computer/);
  terminal.press('Enter', '3', '3');
  await terminal.shows(/Arrange your fleet/);
  terminal.press('Enter');
  await terminal.shows(/Your turn/);
  terminal.press('F1');
  await terminal.shows(/Keys[^]*chance of a ship/);
  terminal.press('x');
  for (const cell of allCells(4)) {
    if ((await terminal.shows(/Your turn|Rematch/))[0] === 'Rematch') break;
    terminal.press(cell, 'Enter');
    await terminal.shows(new RegExp(`Your shot ${cell}`));
  }
  await terminal.shows(/Hits: you \d+ of[^]*Rematch.*Review.*Menu/);
  terminal.press('v');
  await terminal.shows(/Skill \d+%[^]*Ship cells still to find/);
  terminal.press('Enter');
  await terminal.shows(/your shot 1 of[^]*A1, with a chance of 13%/);
  terminal.press('m');
  await terminal.shows(/Play the computer/);
  terminal.press('4');
  await terminal.shows(/mini against hard: (won|lost)/);
  terminal.press('q');
  await terminal.exitsWith(0);
  assert.match(readFileSync(`${home}/battleship/settings.json`, 'utf8'), '"level": "hard"');
});

test('at a referee: place by mouse, chat through a change of turn, and play a rematch', async () => {
  const referee = await launchReferee('--rules classic --forever');
  const other = launch(`cli play localhost ${referee.port} --name Blue --games 2`);
  await other.says(/Your turn|Waiting/);
  const terminal = openTerminal(
    `cli.js play localhost ${referee.port} --name Red --place --seed 1`,
  );
  const rowOf = (text) =>
    terminal
      .screen()
      .split('\n')
      .findIndex((row) => row.includes(text));
  await terminal.shows(/Arrange your fleet/);
  terminal.click(45, rowOf(' Start '));
  await terminal.shows(/Opponent's turn/);
  terminal.press('t', 'a1 / ok');
  other.type('J10');
  await terminal.shows(/Your turn.*\nSay: a1 \/ ok_/);
  terminal.press('Enter');
  await other.says(/Player 2 \(Red\) says: a1 \/ ok/);
  other.type('resign');
  await terminal.shows(/Your opponent resigned[^]*Rematch/);
  terminal.press('y');
  await terminal.shows(/against Blue, classic +Score: you 1, opponent 0/);
  terminal.press('C-c');
  await terminal.shows(/Resign\?/);
  terminal.press('C-c');
  await terminal.exitsWith(130);
  await other.says(/Your opponent resigned.\nScore: you 1, opponent 1/);
});

test('a window that was resized during Ctrl-Z is drawn at its new size', async () => {
  const terminal = openTerminal('cli.js solo --seed 1', undefined, { hasJobControl: true });
  await terminal.shows(/Your turn/);
  const small = terminal.screen();
  tmux('resize-window', '-x', '130', '-y', '40');
  await terminal.shows(/^(?:.*\n){30}[^]*Your turn[^]*Escape: leave/);
  terminal.press('C-z');
  await terminal.shows(/Stopped/);
  tmux('resize-window', '-x', '80', '-y', '24');
  await until(() =>
    execFileSync('stty', ['-F', tmux('display', '-p', '#{pane_tty}').trim(), 'size']).includes(
      '24 80',
    ),
  );
  terminal.press('fg', 'Enter');
  await until(() => terminal.screen() === small, terminal.screen);
});

test('chat keeps marks and joiners, and Backspace erases a whole character', async () => {
  const referee = await launchReferee('--rules classic');
  const other = launch(`cli play localhost ${referee.port}`);
  await other.says(/Waiting/);
  const terminal = openTerminal(`cli.js play localhost ${referee.port} --name Red`);
  await terminal.shows(/Opponent's turn/);
  terminal.press('t');
  await terminal.shows(/Say: /);
  terminal.press('नमस्ते สวัสดี 🤷‍♂️👍🏽', 'BSpace', 'Enter');
  await other.says(/^Player 2 \(Red\) says: नमस्ते สวัสดี 🤷‍♂️$/mu);
});

test('in the lounge: accept by a click, be asked before Ctrl-C resigns, and leave the terminal clean', async () => {
  const referee = await launchReferee('--forever');
  const bob = launch(`cli lounge localhost ${referee.port} --name Bob`);
  const terminal = openTerminal(`cli.js lounge localhost ${referee.port} --name Ann`);
  await terminal.shows(/You are Ann[^]*Bob +free/);
  bob.type('challenge ann');
  await terminal.shows(/Accept Bob's challenge/);
  terminal.click(
    8,
    terminal
      .screen()
      .split('\n')
      .findIndex((row) => row.includes('Accept')),
  );
  await terminal.shows(/Opponent's turn/);
  terminal.press('/');
  await terminal.shows(/your opponent is told[^]*\/resign/);
  terminal.press('who', 'Enter');
  await terminal.shows(/That works only in the lounge itself/);
  terminal.press('C-c');
  await terminal.shows(/Resign\?/);
  terminal.press('r');
  await terminal.shows(/You resigned/);
  terminal.press('nice one', 'Enter');
  await bob.says(/Ann says to you: nice one/);
  terminal.press('Escape');
  await terminal.shows(/Bob +free +1 +0/);
  terminal.press('Escape');
  await terminal.shows(/Leave the lounge/);
  terminal.press('Enter');
  await terminal.exitsWith(0);
});

test('over SSH: arrange a fleet and fire by clicks, resize, and leave the terminal clean with 0', async () => {
  const referee = await launchReferee('--forever --ssh 0');
  const [, port] = await referee.says(/ssh -p (\d+)/);
  const options = SSH_OPTIONS.map((option) => `"${option}"`).join(' ');
  const terminal = openTerminal(`ssh ${options} -p ${port} ann@127.0.0.1`, 'LANG=C.UTF-8');
  await terminal.shows(/My fleet: dealt/);
  terminal.click(8, 6);
  await terminal.shows(/My fleet: I arrange it/);
  terminal.press('/computer classic', 'Enter');
  await terminal.shows(/New fleet/);
  terminal.press('Enter');
  await terminal.shows(/Your turn/);
  terminal.click(48, 4);
  terminal.click(48, 4);
  await terminal.shows(/Your shot B2/);
  tmux('resize-window', '-x', '120', '-y', '36');
  await terminal.shows(/ 1 {4}2 {4}3 /);
  terminal.press('C-c');
  await terminal.exitsWith(0);
});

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
