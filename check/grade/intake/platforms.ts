// How Canvas, Moodle and Blackboard name the files of a bulk download.
import { readFileSync } from 'node:fs';
import { orElse } from '../../platform.js';

export interface Student {
  readonly platform: 'Canvas' | 'Moodle' | 'Blackboard';
  /** What the platform's gradebook knows them by. */
  readonly id: string;
  readonly name: string;
  readonly isLate?: boolean;
  /** Moodle: the folder under which it takes their feedback. */
  readonly folder?: string;
}

/** What the name of a file or a folder in a download tells. */
export interface Label {
  readonly student: Student;
  /** The file's own name: `''` for a folder of files, and absent for a receipt or typed text. */
  readonly file?: string;
  /** It is higher for what was handed in later. */
  readonly order: number;
}

const MOODLE = /^(?<name>.+?)_(?<id>\d+)_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$/s;
const BLACKBOARD = /^(?<stem>.+)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$/s;
const CANVAS_END = String.raw`_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$`;
const CANVAS = [
  new RegExp(String.raw`^(?<late>LATE_)?(?<name>anon_(?<id>[^_]+))${CANVAS_END}`, 's'),
  new RegExp(String.raw`^(?<name>\S*?)(?<late>_LATE|_late)?_(?<id>\d+)${CANVAS_END}`, 's'),
];
/** Canvas adds this when a student hands in a file of the same name again. */
const CLASH = /(?<=.)-\d\d?(?=(\.tar)?(\.\w+)?$)/;

type Fields = Partial<Record<string, string>>;

function moodle({ name = '', id = '', kind, file }: Fields, isFolder: boolean): Label {
  const folder = `${name}_${id}_assignsubmission_file${isFolder && file === undefined ? '' : '_'}`;
  return {
    student: { platform: 'Moodle', id, name, folder },
    file: kind === 'file' ? (file ?? '') : undefined,
    order: 0,
  };
}

function canvas({ name, id = '', late, attachment = '0', file }: Fields): Label {
  return {
    student: { platform: 'Canvas', id, name: name?.length ? name : id, isLate: late !== undefined },
    file: file?.replace(CLASH, ''),
    order: Number(attachment),
  };
}

/** Until `nameBlackboardStudents` has seen them all, the id is the assignment and the username. */
function blackboard({ stem = '', time = '', file }: Fields): Label {
  const order = Number(time.replaceAll('-', ''));
  return { student: { platform: 'Blackboard', id: stem, name: '' }, file, order };
}

export function labelOf(name: string, isFolder = false): Label | undefined {
  const [ofMoodle, ofBlackboard, ...ofCanvas] = [MOODLE, BLACKBOARD, ...CANVAS].map(
    (pattern) => pattern.exec(name)?.groups,
  );
  if (ofMoodle) return moodle(ofMoodle, isFolder);
  if (ofBlackboard) return blackboard(ofBlackboard);
  const fields = ofCanvas.find(Boolean);
  return fields && canvas(fields);
}

/** The longest start, up to an underscore, that all of `stems` have. */
function sharedStart(stems: readonly string[]): string {
  const [first = ''] = stems;
  const starts = [...first.matchAll(/_/g)].map(({ index }) => first.slice(0, index + 1));
  return starts.findLast((start) => stems.every((stem) => stem.startsWith(start))) ?? '';
}

/** An assignment and a username may both hold underscores. A receipt tells where one ends. */
export function nameBlackboardStudents<Piece extends Label & { readonly path: string }>(
  pieces: readonly Piece[],
): Piece[] {
  const own = pieces.filter(({ student }) => student.platform === 'Blackboard');
  const names = new Map<string, string>();
  let assignment = sharedStart(own.map(({ student }) => student.id));
  for (const { path, student } of own.filter(({ file }) => file === undefined)) {
    const receipt = orElse(() => readFileSync(path, 'utf8'), '');
    const [, name, username = ''] = /^\W?[^:\n]{1,30}: *(.*) \(([^()]+)\)\s*$/m.exec(receipt) ?? [];
    if (name === undefined || !student.id.endsWith(`_${username}`)) continue;
    names.set(student.id, name);
    assignment = student.id.slice(0, -username.length);
  }
  return pieces.map((piece) => {
    const { platform, id: stem } = piece.student;
    if (platform !== 'Blackboard') return piece;
    const id = stem.startsWith(assignment) ? stem.slice(assignment.length) : stem;
    return { ...piece, student: { platform, id, name: names.get(stem) ?? '' } };
  });
}
