// The menu's settings, as JSON in the user's config folder. docs/playing.md describes the format.
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { accept, refuse, type Result } from '../../game/result.js';
import { RULEBOOK, rulesNamed } from '../../game/rules.js';
import { ALL_LEVELS, levelNamed } from '../../game/strategies/levels.js';
import { printable } from '../../game/text.js';
import {
  DEFAULT_SETTINGS,
  SETTING_NAMES,
  type KeptSettings,
  type Settings,
} from '../../machines/app/settings.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import { loungeName } from '../../protocol/lounge.js';
import { writeWhole } from './drafts.js';
import { userFolders } from './folders.js';

const VERSION = 1;

type Fields = Readonly<Record<string, unknown>>;

const SWITCH_WORDS = new Map([
  ...['true', 'on', 'yes'].map((word) => [word, true] as const),
  ...['false', 'off', 'no'].map((word) => [word, false] as const),
]);

const SWITCH = [(text: string) => SWITCH_WORDS.get(text.toLowerCase()), 'true or false'] as const;

/** For each setting, how its text is read, and what it may be. */
const READERS: {
  readonly [Name in keyof Settings]: readonly [
    (text: string) => Settings[Name] | undefined,
    string,
  ];
} = {
  name: [loungeName, 'text'],
  rules: [
    (text) => rulesNamed(text.toLowerCase())?.name,
    `one of ${RULEBOOK.map(({ name }) => name).join(', ')}`,
  ],
  level: [levelNamed, `one of ${ALL_LEVELS.join(', ')}`],
  bell: SWITCH,
  quiet: SWITCH,
  effects: SWITCH,
};

function settingsPath(): string {
  return join(userFolders().config, 'settings.json');
}

/** A file that is missing or empty has no fields. Their names are in lower case. */
function readFields(path: string): Result<Fields> {
  try {
    const text = new TextDecoder().decode(readFileSync(path)).trim() || '{}';
    if (!text.startsWith('{')) return refuse('DAMAGED', 'it is not a JSON object in UTF-8');
    const entries = Object.entries(JSON.parse(text) as Fields);
    const fields = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value]));
    if (Number(fields.version) > VERSION) return refuse('NEWER', 'it is from a later version');
    return accept(fields);
  } catch (error) {
    if (error instanceof SyntaxError)
      return refuse('DAMAGED', `its JSON is broken (${printable(error.message)})`);
    return codeOf(error) === 'ENOENT' ? accept({}) : refuse('DAMAGED', causeOf(codeOf(error)));
  }
}

/** A setting that cannot be read has its default, and the others still hold. */
export function readSettings(): KeptSettings {
  const path = settingsPath();
  const fields = readFields(path);
  if (!fields.ok) {
    const settingsFault = `Cannot use ${printable(path)}: ${fields.reason}. It is left as it is, so no setting is remembered.`;
    return { settings: DEFAULT_SETTINGS, settingsFault };
  }
  let settings = DEFAULT_SETTINGS;
  const faults: string[] = [];
  for (const name of SETTING_NAMES) {
    const given = fields.value[name] ?? DEFAULT_SETTINGS[name];
    const [read, allowed] = READERS[name];
    const text = typeof given === 'string' ? given.trim() : JSON.stringify(given);
    const value = typeof given === 'object' ? undefined : read(text);
    if (value === undefined) faults.push(`"${name}" must be ${allowed}`);
    else settings = { ...settings, [name]: value };
  }
  if (faults.length === 0) return { settings };
  return { settings, settingsFault: `In ${printable(path)}, ${faults.join(', and ')}.` };
}

/**
 * Writes only what has changed, so that another terminal's changes stay, and so does whatever a
 * person has added. A file that cannot be read is left alone. Writing may throw.
 */
export function changeSettings(now: Settings, before: Settings): void {
  const changed = SETTING_NAMES.filter((name) => now[name] !== before[name]);
  if (changed.length === 0) return;
  const path = settingsPath();
  const fields = readFields(path);
  if (!fields.ok) return;
  const changes = Object.fromEntries(changed.map((name) => [name, now[name]]));
  const all = { version: VERSION, ...DEFAULT_SETTINGS, ...fields.value, ...changes };
  mkdirSync(dirname(path), { recursive: true });
  // People link such files into a folder of their own.
  writeWhole(existsSync(path) ? realpathSync(path) : path, `${JSON.stringify(all, null, 2)}\n`);
}
