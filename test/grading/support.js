import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { CASES } from '../../dist/check/cases.js';
import { pathOf, scratch, startNode } from '../check/support.js';

/** Makes a folder of `{ path: content }`. */
export function folderOf(files, folder = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Makes a folder of programs, from `{ name: lines for sh }`. */
export function scriptsOf(scripts, folder = scratch()) {
  mkdirSync(folder, { recursive: true });
  for (const [name, lines] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${lines}\n`, { mode: 0o755 });
  return folder;
}

/** The bytes of a ZIP of `{ name: content }`, with names that no honest tool would write. */
export function zipOf(files, modes = {}) {
  const field = (bytes, value) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes);
  const fields = (...pairs) => Buffer.concat(pairs.map(([bytes, value]) => field(bytes, value)));
  const [bodies, directory] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data, { level: 1 });
    const sizes = [crc32(data), packed.length, data.length].map((value) => [4, value]);
    const common = fields([2, 20], [2, 0], [2, 8], [4, 0], ...sizes, [2, name.length], [2, 0]);
    const place = fields(
      [2, 0],
      [4, 0],
      [4, (modes[path] ?? 0) << 16],
      [4, Buffer.concat(bodies).length],
    );
    directory.push(fields([4, 0x02014b50], [2, 20]), common, place, name);
    bodies.push(fields([4, 0x04034b50]), common, name, packed);
  }
  const [body, list, count] = [
    Buffer.concat(bodies),
    Buffer.concat(directory),
    Object.keys(files).length,
  ];
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, list.length],
    [4, body.length],
    [2, 0],
  );
  return Buffer.concat([body, list, end]);
}

/** The same for a .tar.gz. `{ linkpath }` makes a link. */
export function tarOf(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const { linkpath } = content;
    const data = Buffer.from(linkpath ? '' : content);
    const header = new Header({
      path,
      linkpath,
      type: linkpath ? 'SymbolicLink' : 'File',
      size: data.length,
      mode: 0o644,
    });
    header.encode();
    return [header.block, data, Buffer.alloc(-data.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}

/** A trial in which each case has the verdict `usual`, but for those in `changes`, by their ids. */
export const trialWith = (changes, usual = { verdict: 'pass' }) => ({
  cases: CASES.map(({ id, title, rule }) => ({ id, title, rule, ...(changes[id] ?? usual) })),
});

/** A file of the example class, with a window of `seconds`. */
export const example = (path, seconds = 3) =>
  readFileSync(pathOf(`../../examples/class/${path}`), 'utf8')
    .replace(/(WINDOW_SECONDS\D+)30/, `$1${seconds}`)
    .replace('WINDOW_MS = 3000', `WINDOW_MS = ${seconds * 1000}`);

export const battleship = (args, options) =>
  startNode([pathOf('../../dist/cli.js'), ...args], options);

/** The report on a "client" that runs `script` and exits. Its hint quotes what that printed. */
export async function reportOn(script, options = ['--sandbox'], env = process.env) {
  const cwd = folderOf({ 'client.sh': script, 'own.txt': 'mine' });
  const { stdout } = await battleship(['check', ...options, '--only', '8', 'sh', 'client.sh'], {
    cwd,
    env,
  }).done;
  return { cwd, hint: /Hint: +(.*)/.exec(stdout)?.[1] ?? stdout };
}

/** test/run.js lists such a test, and in CI fails. */
export function leaveOut(name, need) {
  console.log(`Not run: ${name}\nNeeds: ${need}`);
}
