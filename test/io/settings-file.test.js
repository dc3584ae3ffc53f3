import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fileStore } from '../../dist/io/files/file-store.js';
import { DEFAULT_SETTINGS } from '../../dist/machines/app/settings.js';

const ROOT = process.env.XDG_CONFIG_HOME;
const SAMPLE = readFileSync('test/samples/settings-v1.json', 'utf8');
const ZOE = {
  name: 'Zoë',
  rules: 'salvo',
  level: 'hard',
  bell: false,
  quiet: true,
  effects: false,
};

function storeWith(text) {
  process.env.XDG_CONFIG_HOME = mkdtempSync(join(ROOT, 'config-'));
  const folder = join(process.env.XDG_CONFIG_HOME, 'battleship');
  const path = join(folder, 'settings.json');
  if (text !== undefined) {
    mkdirSync(folder);
    writeFileSync(path, text);
  }
  const warnings = [];
  const store = fileStore({ keepsGames: false }, (warning) => warnings.push(warning));
  const change = (changes) =>
    store.changeSettings({ ...DEFAULT_SETTINGS, ...changes }, DEFAULT_SETTINGS);
  return { store, change, folder, path, warnings, text: () => readFileSync(path, 'utf8') };
}

test('version 1 is read, and is what is written', () => {
  assert.equal(storeWith(SAMPLE).store.settings(), { settings: ZOE });
  const { store, change, text } = storeWith();
  assert.equal(store.settings(), { settings: DEFAULT_SETTINGS });
  change(ZOE);
  assert.is(text(), SAMPLE);
});

test('a file as people type it gives the same settings', () => {
  const typed = `\ufeff{\r\n"Name": " Zoë ", "RULES": "Salvo", "level": "HARD",\r\n\r\n"bell": "off", "quiet": "Yes", "effects": "false"}\r\n`;
  assert.equal(storeWith(typed).store.settings(), { settings: ZOE });
  assert.equal(storeWith('\n').store.settings(), { settings: DEFAULT_SETTINGS });
});

test('a wrong value is named, and costs only its own setting', () => {
  const { store } = storeWith('{"level": "brutal", "bell": [], "name": "a:\\u001b[2Jb"}');
  const { settings, settingsFault } = store.settings();
  assert.equal(settings, { ...DEFAULT_SETTINGS, name: 'a [2Jb' });
  assert.match(
    settingsFault,
    /"level" must be one of easy, .*, and "bell" must be true or false\.$/,
  );
});

test('a file that is broken or from a later version is named, and never written over', () => {
  for (const [given, cause] of [
    ['{"name": "Zoe",}', 'its JSON is broken'],
    ['name = Zoe', 'it is not a JSON object'],
    ['{"version": 2, "name": "Zoe"}', 'it is from a later version'],
  ]) {
    const { store, change, text, warnings } = storeWith(given);
    assert.equal(store.settings().settings, DEFAULT_SETTINGS);
    change({ bell: false });
    assert.equal([text(), warnings.length, warnings[0].includes(cause)], [given, 1, true]);
  }
});

test("a change keeps another terminal's changes, a person's own fields, and a link", () => {
  const { change, text, folder, path } = storeWith();
  mkdirSync(folder);
  writeFileSync(join(folder, 'mine.json'), '{"level": "easy", "note": "mine"}');
  symlinkSync('mine.json', path);
  change({ bell: false });
  const { level, note, bell } = JSON.parse(text());
  assert.equal(
    [level, note, bell, lstatSync(path).isSymbolicLink()],
    ['easy', 'mine', false, true],
  );
});

test('a folder that cannot be made costs one warning', () => {
  const { change, folder, warnings } = storeWith();
  symlinkSync('nowhere/at/all', folder);
  change({ bell: false });
  change({ quiet: true });
  assert.equal([warnings.length, /could not be kept in/.test(warnings[0])], [1, true]);
});

test.run();
