import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { required } from '../../../game/result.js';
import { ARCHIVE, filesIn } from './archive.js';
import { openDownload, type Item } from './download.js';
import { withOwnNames } from './names.js';
import { labelOf, nameBlackboardStudents, type Label } from './platforms.js';
import { OTHER_ARCHIVE, SOURCE, type Part } from './unpack.js';
import type { Submission } from './submission.js';

type Piece = Label & Item;

/** In a folder of submissions, these are the tutor's own. */
const NOTES = /\.(csv|tsv|xlsx?|ods|txt|md|html?|json|log)$/i;

function groups<Member>(members: readonly Member[], keyFor: (one: Member) => string): Member[][] {
  const byKey = new Map<string, Member[]>();
  for (const one of members) byKey.set(keyFor(one), [...(byKey.get(keyFor(one)) ?? []), one]);
  return [...byKey.values()];
}

function piecesIn(items: readonly Item[]): Piece[] {
  const pieces = items.flatMap((item): Piece[] => {
    const label = labelOf(item.name, item.isFolder);
    return label ? [{ ...item, ...label }] : [];
  });
  // "hw_2_2026_ann.zip" and "hw_2_2026_bob.zip" only look like Canvas's, which numbers each file anew.
  const ofCanvas = pieces.filter(({ student, file }) => student.platform === 'Canvas' && file);
  const lookalikes = groups(
    ofCanvas,
    ({ student, order }) => `${student.name} ${student.id} ${order}`,
  )
    .filter((alike) => new Set(alike.map(({ file }) => file)).size > 1)
    .flat();
  return nameBlackboardStudents(pieces.filter((piece) => !lookalikes.includes(piece)));
}

function partsOf({ path, file = '', isFolder }: Piece): Part[] {
  if (file || !isFolder) return [{ path, name: file || basename(path) }];
  const entries = readdirSync(path, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .map(({ name }) => ({ path: join(path, name), name }));
}

/** One student's latest attempt. */
function handedIn(pieces: readonly Piece[]): Submission {
  const inOrder = pieces.toSorted((a, b) => a.order - b.order || a.arrivedMs - b.arrivedMs);
  const files = inOrder.filter(({ file }) => file !== undefined);
  const { student, order, path } = required(files.at(-1) ?? inOrder.at(-1));
  const isBlackboard = student.platform === 'Blackboard';
  // Another folder is another download of the same class.
  const isBeside = (one: Piece): boolean => dirname(one.path) === dirname(path);
  const together = files.filter(isBeside);
  const latest = together.filter((one, at) =>
    isBlackboard
      ? one.order === order
      : !together.slice(at + 1).some(({ file }) => file === one.file),
  );
  const texts = inOrder.filter((one) => one.file === undefined && isBeside(one));
  return {
    name: isBlackboard ? student.id : student.name,
    parts: latest.flatMap(partsOf),
    texts: texts.flatMap(partsOf),
    aliases: pieces.map(({ name }) => name),
    student,
    superseded: together.filter((one) => !latest.includes(one)).map(({ name }) => name),
  };
}

/** A submission that is one file or one folder, and is named after that. */
export function submissionOf({ name, path, isFolder }: Item): Submission {
  const stem = ARCHIVE.test(name) ? name.replace(ARCHIVE, '') : name.replace(SOURCE, '');
  return {
    name: (isFolder ? name : stem).replace(/^\.*$/, 'submission'),
    parts: [{ path, name: isFolder ? '' : name }],
    aliases: [name],
  };
}

/** The students of a download or a folder. `ignored` has the paths of the files that are nobody's. */
export async function listSubmissions(
  source: string,
  staging: string,
): Promise<{ submissions: Submission[]; ignored: string[] }> {
  const items = await openDownload(source, staging);
  const pieces = piecesIn(items);
  const labelled = new Set(pieces.map(({ path }) => path));
  const others = items.filter(({ path }) => !labelled.has(path));
  const isWork = ({ name, isFolder }: Item): boolean =>
    isFolder ||
    [ARCHIVE, OTHER_ARCHIVE, SOURCE].some((kind) => kind.test(name)) ||
    // Where no platform has named the students, a lone report may be all that one handed in.
    (pieces.length === 0 && !NOTES.test(name));
  // Folders choose first, so that beside its own unpacked copy a ZIP keeps its ending.
  const work = others.filter(isWork).sort((a, b) => Number(b.isFolder) - Number(a.isFolder));
  const students = groups(
    pieces,
    ({ student }) => `${student.id} ${student.platform === 'Canvas' ? student.name : ''}`,
  );
  const submissions = withOwnNames([...students.map(handedIn), ...work.map(submissionOf)]);
  return {
    submissions: submissions.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    ignored: others.filter((item) => !isWork(item)).map(({ path }) => path),
  };
}

/** Changes whenever the student hands in something else. With no files, that is their text or link. */
export async function versionOf({ parts, texts = [], student }: Submission): Promise<string> {
  if (parts.length > 0) return digestOf(parts);
  if (student?.platform !== 'Blackboard') return digestOf(texts);
  // A receipt changes when a mark is uploaded. Its name has the time of the attempt.
  return createHash('sha256')
    .update(texts.map(({ name }) => name).join())
    .digest('hex');
}

/** Changes whenever the files do. It rejects for one that cannot be read. */
export async function digestOf(parts: readonly Part[]): Promise<string> {
  const hash = createHash('sha256');
  for (const { path, name } of parts.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (parts.length > 1) hash.update(name);
    const stats = statSync(path);
    for (const file of stats.isDirectory() ? filesIn(path) : stats.isFile() ? [''] : []) {
      const { size, mode } = statSync(join(path, file));
      hash.update(JSON.stringify([file, size, mode & 0o100]));
      await pipeline(createReadStream(join(path, file)), hash, { end: false });
    }
  }
  return hash.digest('hex');
}
