// Layout must not depend on the fonts of whoever runs it, so text is measured by rule. The widths
// are rounded up from those of Helvetica, which Arial and Liberation Sans share.
export const FONT_FAMILY = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const LABEL_SIZE = 13;
export const LABEL_LINE = 16;
export const NAME_SIZE = 15;

const BOLD_FACTOR = 1.1;
const WIDTHS_IN_EMS: readonly (readonly [RegExp, number])[] = [
  [/[ijl]/, 0.24],
  [/[ \u00a0,./:I[\]ft]/, 0.29],
  [/[r*()-]/, 0.38],
  [/[mMW]/, 0.9],
  [/[A-Zw]/, 0.73],
];
const USUAL_WIDTH_IN_EMS = 0.56;

function emsOf(text: string): number {
  return Array.from(text).reduce(
    (sum, letter) =>
      sum + (WIDTHS_IN_EMS.find(([letters]) => letters.test(letter))?.[1] ?? USUAL_WIDTH_IN_EMS),
    0,
  );
}

export function labelWidth(lines: readonly string[]): number {
  return Math.ceil(Math.max(0, ...lines.map(emsOf)) * LABEL_SIZE);
}

export function nameWidth(name: string): number {
  return Math.ceil(emsOf(name) * NAME_SIZE * BOLD_FACTOR);
}

/** Joins `pieces` with spaces into lines of about `columns` characters. */
export function wrap(pieces: readonly string[], columns: number): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = [...lines.slice(-1), piece].join(' ');
    if (longer.length <= columns) lines.splice(-1, 1, longer);
    else lines.push(piece);
  }
  return lines;
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
