import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, scratchFile, stopPrograms, until } from '../support/programs.js';
import { readJson, sample } from './support.js';

// A seat file is named after the command and the referee, so the samples fit only this address.
const [HOST, PORT] = ['127.0.0.21', 24_444];
/** Higher than any process id, so that the client that wrote the file has surely died. */
const DEAD_PROCESS = 99_999_999;

test.after.each(stopPrograms);

for (const [commandLine, key] of [
  [`mini ${HOST} ${PORT} --room attic --name Sample --plain`, '4168f0ff'],
  [`cli play ${HOST} ${PORT}`, 'd42cad4f'],
]) {
  test(`${commandLine} resumes the seat in a version 1 file`, async () => {
    const home = scratchFile(key);
    const name = readdirSync(sample('seats')).find((one) => one.startsWith(key));
    const kept = name.replace(/\d+(?=\.json)/, DEAD_PROCESS);
    cpSync(sample('seats', name), join(home, 'battleship/seats', kept));

    let heard = '';
    const referee = createServer((socket) =>
      socket.on('error', () => undefined).on('data', (bytes) => (heard += bytes)),
    ).unref();
    // Another run of the tests may hold the port for a moment.
    await until(() => once(referee.listen(PORT, HOST), 'listening').catch(() => false));
    launch(commandLine, undefined, { XDG_STATE_HOME: home });
    await until(() => heard.includes('\n')).finally(() => referee.close());
    assert.is(heard.split('\n')[0], `RESUME:${readJson(sample('seats', name)).token}`);
  });
}

test.run();
