// Whatever plays in a person's place: a level, or with `--bot` any command.
import type { Captain } from '../game/captain.js';
import type { Random } from '../game/random.js';
import { ALL_LEVELS, captainAt, type AnyLevel } from '../game/strategies/levels.js';
import { canUseTerminal } from '../io/terminal/presence.js';
import { parseChoice } from './arguments.js';
import { releaseAtEnd } from './main.js';

/** Outside a tournament nothing is won by speed, but no wait is endless. */
const BOT_MOVE_MS = 60_000;

export function parseLevel(text: string): AnyLevel {
  return parseChoice('--level', text, ALL_LEVELS);
}

export async function levelCaptain(level: AnyLevel, random: Random): Promise<Captain> {
  if (level !== 'adaptive') return captainAt(level, random);
  return (await import('../game/adaptive/captain.js')).adaptiveCaptain(random);
}

/** It runs until this program ends. Its log would spoil a full screen, so there it is held back. */
export async function startBot(command: string, isOnScreen = false): Promise<Captain> {
  const [{ Bot, killGroup }, { botCaptain }] = await Promise.all([
    import('../io/processes/bot.js'),
    import('../io/processes/bot-captain.js'),
  ]);
  const held: string[] = [];
  const groups = new Set<number>();
  const bot = new Bot(command, {
    moveTimeMs: BOT_MOVE_MS,
    log: (line) => (isOnScreen && process.stderr.isTTY ? held.push(line) : console.error(line)),
    onGroup: (pid, isAlive) => (isAlive ? groups.add(pid) : groups.delete(pid)),
  });
  releaseAtEnd(() => void bot.stop());
  process.once('exit', () => {
    groups.forEach(killGroup);
    for (const line of held.slice(-20)) console.error(line);
  });
  return botCaptain(bot);
}

/** The bot if there is one, or else the level. */
export function openProgram(
  flags: { bot?: string; level?: string; plain?: boolean },
  random: Random,
): Promise<Captain> {
  if (flags.bot !== undefined) return startBot(flags.bot, canUseTerminal(flags.plain));
  return levelCaptain(parseLevel(flags.level ?? 'hard'), random);
}
