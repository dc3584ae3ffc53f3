// The list of referees on the LAN.
import type { Advert, FinderView } from '../machines/app/view.js';
import { clip, textLine, type Frame } from './frame.js';

const COLUMNS = 80;
const LOOKING = 'Looking for a referee on the LAN.';
const ADVICE = [
  'None has answered yet. To start one and play there: battleship play --serve',
  'If one is running, give its address: battleship play <host> [port]',
];

function advertText({ name, host, port, rules }: Advert): string {
  return `${host}:${port} runs ${rules} (${name})`;
}

function findingTexts({ referees, isAlone, isAsking }: FinderView): string[] {
  return [
    LOOKING,
    ...(isAlone ? ADVICE : []),
    ...referees.map((advert) => `${advert.number}. ${advertText(advert)}`),
    ...(isAsking ? ['Which referee? Type its number.'] : []),
  ];
}

export function findingFrame(view: FinderView): Frame {
  return {
    lines: findingTexts(view).map((text) => textLine(clip(text, COLUMNS))),
    footer: [textLine('Ctrl-C quits', 'faint')],
    columns: COLUMNS,
  };
}

function numbersText({ referees }: FinderView): string {
  const numbers = referees.map(({ number }) => number);
  if (Math.max(...numbers) === numbers.length) return `Type a number from 1 to ${numbers.length}.`;
  return `Type a number that is still there: ${numbers.join(', ')}.`;
}

/** Line mode says whatever is new on that screen. */
export function speakFinding(view: FinderView, before?: FinderView): string[] {
  if (before && view.refusals !== before.refusals) return [numbersText(view)];
  const said = before ? findingTexts(before) : [];
  return findingTexts(view).filter((text) => !said.includes(text));
}
