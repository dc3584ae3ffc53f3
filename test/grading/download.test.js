// What the platforms hand out. Every student here is a sample.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn } from '../../dist/check/grade/intake/archive.js';
import { calledBy } from '../../dist/check/grade/intake/names.js';
import { listSubmissions, versionOf } from '../../dist/check/grade/intake/submissions.js';
import { unpack } from '../../dist/check/grade/intake/unpack.js';
import { copyFiles } from '../../dist/check/grade/output/copy.js';
import { scratch } from '../check/support.js';
import { folderOf, tarOf, zipOf } from './support.js';

/** A line for each student: who they are, and what their files hold. */
async function studentsIn(source) {
  const lines = [];
  for (const { name, student, parts } of (await listSubmissions(source, scratch())).submissions) {
    const root = await unpack(parts, scratch());
    const files = filesIn(root).map((file) => `${file}=${readFileSync(join(root, file), 'utf8')}`);
    const who = student ? [student.id, student.name, ...(student.isLate ? ['late'] : [])] : [];
    lines.push(`${name} [${who.join()}] ${files.join(' ')}`.trim());
  }
  return lines;
}

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

const DOWNLOADS = {
  Canvas: [
    {
      'sampleann_11_501_hw.zip': zipOf({ 'hw/main.py': 'old' }),
      'sampleann_11_1001_hw-1.zip': zipOf({ 'hw/main.py': 'new' }),
      'sampleann_11_502_README.md': 'r',
      'samplebob_LATE_12_503_Main-2.java': 'm',
      'samplebob_LATE_12_504_my_grid.java': 'g',
      'samplebob_LATE_12_text.html': '',
      'samplecy_13_link.html': '',
      'sampledi_14_505_a.py': 'one',
      'sampledi_15_506_a.tar.gz': tarOf({ 'a.py': 'two' }),
      'LATE_anon_x7Kq2_507_a.py': 'x',
    },
    [
      'anon_x7Kq2 [x7Kq2,anon_x7Kq2,late] a.py=x',
      'sampleann [11,sampleann] README.md=r main.py=new',
      'samplebob [12,samplebob,late] Main.java=m my_grid.java=g',
      'samplecy [13,samplecy]',
      'sampledi (14) [14,sampledi] a.py=one',
      'sampledi (15) [15,sampledi] a.py=two',
    ],
  ],
  Moodle: [
    {
      'Ann Sample_11_assignsubmission_file_/hw.zip': zipOf({ 'main.py': 'a' }),
      'Ann Sample_11_assignsubmission_onlinetext_/onlinetext.html': '',
      'Bob Sample_12_assignsubmission_file_main.py': 'b',
      'Bob Sample_12_assignsubmission_file_grid.py': 'g',
      'Cy Sample_13_assignsubmission_onlinetext/onlinetext.html': '',
      'Zoë Sample_14_assignsubmission_file/src/main.py': 'z',
      'Zoë Sample_14_assignsubmission_file/README': 'r',
    },
    [
      'Ann Sample [11,Ann Sample] main.py=a',
      'Bob Sample [12,Bob Sample] grid.py=g main.py=b',
      'Cy Sample [13,Cy Sample]',
      'Zoë Sample [14,Zoë Sample] README=r src/main.py=z',
    ],
  ],
  Blackboard: [
    {
      'Lab_2_a_sample_attempt_2026-03-01-10-00-00.txt': 'Name: Ann Sample (a_sample)\r\n',
      'Lab_2_a_sample_attempt_2026-03-01-10-00-00_first.py': 'old',
      'Lab_2_a_sample_attempt_2026-03-02-09-00-00.txt': 'Name: Ann Sample (a_sample)\r\n',
      'Lab_2_a_sample_attempt_2026-03-02-09-00-00_main.py': 'new',
      'Lab_2_a_sample_attempt_2026-03-02-09-00-00_README.txt': 'r',
      'Lab_2_a_two_attempt_2026-03-01-11-00-00_hw.zip': zipOf({ 'b.py': 'b' }),
    },
    ['a_sample [a_sample,Ann Sample] README.txt=r main.py=new', 'a_two [a_two,] b.py=b'],
  ],
  "a ZIP of students' ZIPs": [
    { 'ann.zip': zipOf({ 'a.py': 'a' }), 'bob.tgz': tarOf({ 'b.py': 'b' }), 'cy.py': 'c' },
    ['ann [] a.py=a', 'bob [] b.py=b', 'cy [] cy.py=c'],
  ],
};

for (const [name, [files, students]] of Object.entries(DOWNLOADS)) {
  test(`${name}: as downloaded, unpacked, or in a folder`, async () => {
    const holder = folderOf({ 'class.zip': zipOf(files), 'grades.csv': '' });
    const forms = {
      downloaded: join(holder, 'class.zip'),
      unpacked: folderOf(files),
      'in a folder': holder,
      'unpacked in a folder': folderOf(inFolder('class', files)),
      'packed again': join(folderOf({ 'a.tgz': tarOf({ 'x/class.zip': zipOf(files) }) }), 'a.tgz'),
    };
    if (!name.includes('ZIP')) {
      forms['beside its copy'] = folderOf({
        ...inFolder('class', files),
        'class.zip': zipOf(files),
      });
    }
    for (const [form, source] of Object.entries(forms)) {
      assert.equal(await studentsIn(source), students, form);
    }
  });
}

test('what only looks like a download is not taken for one', async () => {
  const one = zipOf({ 'a.py': 'a' });
  const files = {
    'hw_2_2026_ann.zip': one,
    'hw_2_2026_bob.zip': one,
    'cy.zip': zipOf({ 'code.zip': one, 'docs.zip': zipOf({ 'b.md': 'b' }) }),
  };
  assert.equal(await studentsIn(folderOf(files)), [
    'cy [] code-zip/a.py=a docs-zip/b.md=b',
    'hw_2_2026_ann [] a.py=a',
    'hw_2_2026_bob [] a.py=a',
  ]);
});

test("a tutor may call a student by name, by id or by their file's name", async () => {
  const { submissions } = await listSubmissions(folderOf(DOWNLOADS.Canvas[0]), scratch());
  for (const called of ['SampleAnn', '11', 'sampleann_11_501_hw']) {
    assert.equal(
      calledBy(called, submissions).map(({ name }) => name),
      ['sampleann'],
    );
  }
});

const onlyOneIn = async (files) =>
  (await listSubmissions(folderOf(files), scratch())).submissions[0];

test('text or a link has another version when the student changes it, and only then', async () => {
  const versionIn = async (name, text) => versionOf(await onlyOneIn({ [name]: text }));
  for (const name of ['Cy_13_assignsubmission_onlinetext/onlinetext.html', 'cy_13_link.html']) {
    assert.is(await versionIn(name, 'one'), await versionIn(name, 'one'));
    assert.is.not(await versionIn(name, 'one'), await versionIn(name, 'two'));
  }
  const receipt = (day, grade) =>
    versionIn(`Lab_cy_attempt_2026-03-0${day}-10-00-00.txt`, `Current Grade: ${grade}`);
  assert.is(await receipt(1, 'Needs Grading'), await receipt(1, '12'));
  assert.is.not(await receipt(1, '12'), await receipt(2, '12'));
});

test('the tutor gets a copy of each version to read, which is never replaced', async () => {
  const [out, ann] = [scratch(), await onlyOneIn(DOWNLOADS.Moodle[0])];
  assert.is(await copyFiles(out, ann, 'v1'), 'files-v1');
  const mine = join(out, 'Ann Sample/files-v1/main.py');
  writeFileSync(mine, 'my notes');
  await copyFiles(out, ann, 'v1');
  await copyFiles(out, ann, 'v2');
  assert.is(await copyFiles(out, await onlyOneIn({ 'bob.zip': 'damaged' }), 'v1'), undefined);
  assert.equal(filesIn(out), [
    'Ann Sample/files-v1/main.py',
    'Ann Sample/files-v1/onlinetext.html.txt',
    'Ann Sample/files-v2/main.py',
    'Ann Sample/files-v2/onlinetext.html.txt',
  ]);
  assert.is(readFileSync(mine, 'utf8'), 'my notes');
});

test.run();
