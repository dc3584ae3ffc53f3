// `battleship grade` on programs as students really write them, each with a window of 3 s.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findProgram } from '../../dist/check/client/command.js';
import { Gate } from '../../dist/check/gate.js';
import { testAtOnce } from '../check/support.js';
import { battleship, example, folderOf, leaveOut } from './support.js';

const PYTHON = example('correct-python/battleship.py');
const FAULTY = PYTHON.replace('{verdict}:{cell}:{ship}', '{verdict}:{cell}');
const CSHARP = example('crashes-on-empty-csharp/Peer.cs');
const [MAIN, GRID] = ['Main', 'Grid'].map((name) =>
  example(`short-window-java/src/ships/${name}.java`),
);

const startingWith = (lines) => ({
  'client.py': PYTHON.replace(
    '    play(*find',
    `${lines.map((line) => `    ${line}\n`).join('')}$&`,
  ),
});

const PROGRAMS = {
  'Java, with a byte-order mark and an unused file that does not compile': [
    {
      'Main.java': `\ufeff${MAIN}`,
      'Grid.java': GRID,
      'Gui.java': 'package ships; class Gui { int }',
    },
    /^Mark: 20 of 20[^]*byte-order mark.*Main.java[^]*Gui.java does not compile/,
  ],
  'Java, with a file that it needs and that does not compile': [
    { 'Main.java': MAIN, 'Grid.java': `${GRID} int` },
    /^No mark yet[^]*first errors[^]*Grid.java:\d+: error/,
  ],
  'Java, bound to the broadcast address': [
    { 'Main.java': MAIN.replace('Address(port)', 'Address(args[0], port)'), 'Grid.java': GRID },
    /^No mark yet: it will be from 16 to 20[^]*only on Linux.*bound to a broadcast address/,
  ],
  'a draft beside the final program': [
    { 'game_draft.py': FAULTY, 'game_final.py': PYTHON },
    /^Mark: 20 of 20[^]*tried: game_final.py, game_draft.py[^]*Run: python3 game_final.py/,
  ],
  'a menu, and then a name': [
    startingWith(['if input("1 Quit, 2 Play\\n") != "2": sys.exit()', 'input("Name: ")']),
    /^Mark: 20 of 20[^]*the checker typed "2\\nCaptain"/,
  ],
  'questions to the system and the terminal': [
    startingWith([
      'import os, pwd, grp, termios, tty',
      'socket.getprotobyname("udp"), pwd.getpwuid(os.getuid()), grp.getgrgid(os.getgid())',
      'usual = termios.tcgetattr(0)',
      'tty.setcbreak(0)',
      'print("\\x1b[5;7H\\x1b[6n", end="", flush=True)',
      'assert os.read(0, 6) == b"\\x1b[5;7R"',
      'termios.tcsetattr(0, termios.TCSANOW, usual)',
    ]),
    /^Mark: 20 of 20/,
  ],
  'C# for Mono': [{ 'Peer.cs': CSHARP }, /^Mark: 19 of 20[^]*an empty line[^]*Run: mono/],
  'C# for .NET': [
    {
      'Peer.cs': CSHARP.replace(/^using System(\.(IO|Linq|Threading))?;$/gm, ''),
      'Peer.csproj':
        '<Project Sdk="Microsoft.NET.Sdk"><TargetFramework>net6.0</TargetFramework></Project>',
    },
    /^Mark: 19 of 20[^]*an empty line[^]*Run: dotnet/,
  ],
};

const gate = new Gate(2);
for (const [name, [files, feedback]] of Object.entries(PROGRAMS)) {
  if (name.includes('.NET') && !findProgram('dotnet', '.')) {
    leaveOut(name, 'the .NET SDK.');
    continue;
  }
  testAtOnce(name, async () => {
    const args = ['grade', '--one', folderOf(files), '--listen', '3'];
    const { code, stdout, stderr } = await gate.together(() => battleship(args).done);
    assert.match(stdout, feedback, stdout + stderr);
    assert.is(code, stdout.startsWith('Mark') ? 0 : 1);
  });
}

test.run();
