import { CLASSIC } from '../../game/rules.js';
import type { AnyLevel } from '../../game/strategies/levels.js';

/** What the menu remembers from one run to the next. */
export interface Settings {
  /** Empty for the login name. */
  readonly name: string;
  readonly rules: string;
  readonly level: AnyLevel;
  readonly bell: boolean;
  /** Whether line mode leaves the grids out until they are asked for. */
  readonly quiet: boolean;
  /** Whether shots splash and burst. */
  readonly effects: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  name: '',
  rules: CLASSIC.name,
  level: 'normal',
  bell: true,
  quiet: false,
  effects: true,
};

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as readonly (keyof Settings)[];

/** The settings, with what was wrong with their file. */
export interface KeptSettings {
  readonly settings: Settings;
  readonly settingsFault?: string;
}
