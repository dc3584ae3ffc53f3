// The list of referees on the LAN.
import type { Advert, View } from '../machines/player/view.js';
import { clip, textLine, type Frame } from './frame.js';

const COLUMNS = 80;
const LOOKING = 'Looking for a referee on the LAN.';
const ADVICE = [
  'None has answered yet. To start one and play there: battleship play --serve',
  'If one is running, give its address: battleship play <host> [port]',
];

export function isFinding({ phase }: View): boolean {
  return phase === 'browsing' || phase === 'choosingReferee';
}

function advertText({ name, host, port, rules }: Advert): string {
  return `${host}:${port} runs ${rules} (${name})`;
}

function findingTexts({ phase, table }: View): string[] {
  const entry = (advert: Advert, index: number): string => `${index + 1}. ${advertText(advert)}`;
  return [
    LOOKING,
    ...(table?.isAlone ? ADVICE : []),
    ...(table?.referees?.map(entry) ?? []),
    ...(phase === 'choosingReferee' ? ['Which referee? Type its number.'] : []),
  ];
}

export function findingFrame(view: View): Frame {
  return {
    lines: findingTexts(view).map((text) => textLine(clip(text, COLUMNS))),
    footer: [textLine('Ctrl-C quits', 'faint')],
    columns: COLUMNS,
  };
}

/** Line mode says whatever is new on that screen. */
export function speakFinding(view: View, before?: View): string[] {
  const said = before && isFinding(before) ? findingTexts(before) : [];
  return findingTexts(view).filter((text) => !said.includes(text));
}
