// What `tournament --sandbox` keeps from a bot. All that it tries for is set up here.
import { once } from 'node:events';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { battleship, folderOf } from './support.js';

const EXAMPLE = readFileSync('examples/wire-bot.py');
const WORDS = 'tournament --roster roster.csv --rules mini --games 2 --move-time 30'.split(' ');

test("a bot has a copy of its folder, and nothing of its rivals' or the teacher's", async () => {
  const teacher = folderOf({ 'answers.txt': 'secret' });
  const listener = createServer((socket) => socket.end('secret')).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const dial = `net.connect(${listener.address().port}, '127.0.0.1').on('error', () => {}).pipe(process.stdout)`;
  const pry = `exec 3>&2 2>/dev/null; echo spoilt >new.txt
    echo "[$(cat own.txt),$(cat rival/key.txt),$(cat out/key.txt),$(cat ${teacher}/answers.txt),$(cat /proc/self/fd/40),$(node -e "${dial}"),$TEACHER_KEY,\${BATTLESHIP_SEED:+seed}]" >&3`;
  const held = openSync(join(teacher, 'answers.txt'));
  const stdio = Array.from({ length: 41 }, (_, at) =>
    at < 3 ? 'pipe' : at === 40 ? held : 'ignore',
  );
  async function run(...options) {
    const cwd = folderOf({
      'roster.csv': 'name,command,folder\nNosy,sh pry.sh\nRival,python3 bot.py,rival',
      'pry.sh': pry,
      'own.txt': 'mine',
      'out/key.txt': 'secret',
      'rival/key.txt': 'secret',
      'rival/bot.py': EXAMPLE,
    });
    const env = { ...process.env, TEACHER_KEY: 'secret' };
    const words = [...WORDS, '--out', 'out', ...options];
    const { stderr } = await battleship(words, { cwd, env, stdio }).done;
    assert.not.match(stderr, 'Rival failed');
    return [/^\[Nosy\] (.*)/m.exec(stderr)?.[1], existsSync(join(cwd, 'new.txt'))];
  }
  const [contained, free] = [await run('--sandbox'), await run()];
  listener.close();
  assert.equal(contained, ['[mine,,,,,,,seed]', false]);
  assert.equal(free, [`[mine,${'secret,'.repeat(6)}seed]`, true]);
});

test('a bot that passes a limit forfeits with that reason, and the others play on', async () => {
  const cwd = folderOf({
    'roster.csv': 'name,command\nGreedy,python3 greedy.py\nGood,python3 bot.py\nEasy,easy',
    'greedy.py': 'import time\nkept = b"x" * 600_000_000\ntime.sleep(60)',
    'bot.py': EXAMPLE,
  });
  await battleship([...WORDS, '--sandbox', '--json', 'results.json'], { cwd }).done;
  const { entrants } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
  assert.is(entrants[0].reasons[0].reason, 'used over 512 MB of memory');
  assert.equal([entrants[1].games, entrants[1].forfeits], [4, 0]);
});

test('a folder that holds the home folder is refused, and so is a misspelt level', async () => {
  const cwd = folderOf({ 'bot.py': EXAMPLE });
  const errorOf = async (entrant, env) =>
    (await battleship(['tournament', '--sandbox', entrant, 'easy'], { cwd, env }).done).stderr;
  assert.match(await errorOf('python3 bot.py', { ...process.env, HOME: cwd }), 'would see all of');
  assert.match(await errorOf('hrad', process.env), 'did you mean hard?');
});

test.run();
