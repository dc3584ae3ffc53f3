import { required } from '../game/result.js';

export interface Figure {
  readonly name: string;
  readonly unit: string;
  readonly value: number;
  readonly baselineName: string;
  readonly baseline: number;
  /** The most that the value may be, in baselines. Without it, the figure is only reported. */
  readonly mostTimes?: number;
}

export function median(values: readonly number[]): number {
  return required(values.toSorted((one, other) => one - other)[values.length >> 1]);
}

/** The mean, and its standard error. */
export function meanAndError(values: readonly number[]): [mean: number, error: number] {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [mean, Math.sqrt(squares / (values.length - 1) / values.length)];
}

export function isMissed({ value, baseline, mostTimes = Infinity }: Figure): boolean {
  return !(value <= baseline * mostTimes);
}

export function figureText(figure: Figure): string {
  const { name, unit, value, baselineName, baseline, mostTimes } = figure;
  const amount = (number: number): string => `${Number(number.toFixed(1))} ${unit}`;
  const verdict = mostTimes ? `, target ${mostTimes}x: ${isMissed(figure) ? 'MISSED' : 'met'}` : '';
  return `${name}\n  ${amount(value)} against ${amount(baseline)} (${baselineName}) = ${(value / baseline).toFixed(2)}x${verdict}`;
}
