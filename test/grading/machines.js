// Tutors' machines: old and locked sandboxes, and languages that are installed in a home folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findProgram } from '../../dist/check/client/command.js';
import { remedyIn } from '../../dist/check/sandbox/tools.js';
import { pathOf, scratch } from '../check/support.js';
import { battleship, folderOf, leaveOut, reportOn, scriptsOf } from './support.js';

const pathWith = (...folders) => ({ PATH: [...folders, process.env.PATH].join(':') });

test('without bubblewrap, grade refuses, and names the way round', async () => {
  const [folder, out] = [folderOf({ 'a/main.py': '' }), join(scratch(), 'out')];
  const { code, stderr } = await battleship(['grade', folder, '--out', out], {
    env: { PATH: scratch() },
  }).done;
  assert.equal([code, existsSync(out)], [2, false]);
  assert.match(stderr, /install the package bubblewrap.*--no-sandbox/);
});

test('with only the options of an old bubblewrap, a client still cannot make namespaces', async () => {
  const bwrap = `case "$*" in *--size*|*--disable-userns*|*--clearenv*|*--perms*) exit 1; esac
    exec ${findProgram('bwrap', '.')} "$@"`;
  const script = 'unshare --user true 2>/dev/null && echo free || echo held';
  const { hint } = await reportOn(script, ['--sandbox'], pathWith(scriptsOf({ bwrap })));
  assert.match(hint, '"held"');
});

test('where user namespaces are forbidden, the setting and its remedy are named', () => {
  const forbid = 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"';
  const grade = [pathOf('../../dist/cli.js'), 'grade', '--one', folderOf({ 'main.py': '' })];
  const { status, stderr } = spawnSync(
    'unshare',
    ['--map-root-user', 'sh', '-c', forbid, 'sh', process.execPath, ...grade],
    { encoding: 'utf8' },
  );
  assert.is(status, 2);
  assert.match(stderr, /kernel forbids.*"sudo sysctl -w user.max_user_namespaces=15000"/);

  const ubuntu = (value) => folderOf({ 'kernel/apparmor_restrict_unprivileged_userns': value });
  assert.match(
    remedyIn(ubuntu('1\n')),
    /^AppArmor forbids.*"sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"/,
  );
  assert.is(remedyIn(ubuntu('0\n')), undefined);
});

test("a client runs on the tutor's own Node and Python, and sees no more of their home", async () => {
  const home = folderOf({ 'answers.txt': 'secret', '.nvm/v20/etc/npmrc': 'secret' });
  const [nvm, python] = ['.nvm/v20', '.pyenv/versions/3'].map((path) => join(home, path));
  cpSync(process.execPath, join(nvm, 'bin/node'));
  execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', python]);
  const shims = scriptsOf(
    { python3: `exec ${python}/bin/python3 "$@"` },
    join(home, '.pyenv/shims'),
  );
  const script = `node -p process.execPath; python3 -c 'import sys; print(sys.prefix)'
    echo "[$(cat ${home}/answers.txt ${nvm}/etc/npmrc 2>/dev/null)]"`;
  const env = { HOME: home, ...pathWith(join(nvm, 'bin'), shims) };
  const { hint } = await reportOn(script, ['--sandbox'], env);
  assert.match(hint, `"${nvm}/bin/node", "${python}", "[]"`, hint);
});

const CONDA = "a client runs on conda's Node, which needs the libraries beside it";
const condaBin = join(process.env.CONDA_PREFIX ?? '/none', 'bin');
if (!existsSync(join(condaBin, 'node'))) leaveOut(CONDA, 'a conda environment with nodejs.');
else {
  test(CONDA, async () => {
    const { hint } = await reportOn('node -p process.execPath', ['--sandbox'], pathWith(condaBin));
    assert.match(hint, `"${condaBin}/node"`, hint);
  });
}

test.run();
