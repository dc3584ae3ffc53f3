// What standard error shows while the games are played.
import { kindOf, type Contest, type Named } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { sentence } from '../../game/text.js';
import { hasUtf8 } from '../../io/platform.js';
import { printMessage } from '../../io/terminal/print.js';
import { progressBar, type Progress } from '../../io/terminal/progress.js';
import { asAscii } from '../../render/ansi.js';
import { clipWithDots } from '../../render/frame.js';
import { labelOf, llrText, tableLines } from '../../render/tournament.js';
import type { Result } from './entrants.js';
import type { Pairing } from './worker.js';

const MOST_ROWS = 20;
/** A terminal is redrawn each second. Elsewhere the standings are printed ever more seldom. */
const PRINT_MS = { first: 2000, longest: 60_000 };

export class Display {
  readonly #canRedraw = process.stderr.isTTY && process.env.TERM !== 'dumb';
  /** The log of each game in play. It is shown after the game, unless it ends in a known fault. */
  readonly #logs = new Map<Pairing, { entrant: number; line: string }[]>();
  /** Each entrant's hints and kinds of fault that have been told. */
  readonly #told = new Set<string>();
  #bar: Progress | undefined;
  #total = 0;
  #rowsDrawn = 0;
  #printGapMs = PRINT_MS.first;
  #printAtMs = 0;

  constructor(
    private readonly entrants: readonly Named[],
    private readonly contest: Contest,
  ) {}

  say(text: string): void {
    this.#clear();
    printMessage(text);
  }

  log(pairing: Pairing, entrant: number, line: string): void {
    const lines = this.#logs.get(pairing) ?? [];
    lines.push({ entrant, line });
    this.#logs.set(pairing, lines);
  }

  hint(entrant: number, text: string): void {
    if (this.#isNew(entrant, text)) this.say(`${this.#label(entrant)} is silent. ${text}`);
  }

  /** Tells of each kind of fault once, with its log. */
  game(pairing: Pairing, losses: readonly Result[], what: string): void {
    const failed = losses.flatMap(({ loser, fault }) => (fault === undefined ? [] : loser));
    this.showLog(pairing, failed);
    for (const { loser, fault, evidence } of losses) {
      if (fault === undefined || !this.#isNew(loser, kindOf(fault))) continue;
      this.say(sentence(`${this.#label(loser)} ${what}: it ${fault}`));
      for (const line of evidence?.log ?? []) this.#sayLogged(loser, line);
    }
  }

  withdrawal(entrant: number): void {
    if (this.#isNew(entrant, 'withdrawal'))
      this.say(`${this.#label(entrant)} keeps forfeiting, and is withdrawn.`);
  }

  showLog(pairing: Pairing, except: readonly number[] = []): void {
    for (const { entrant, line } of this.#logs.get(pairing) ?? [])
      if (!except.includes(entrant)) this.#sayLogged(entrant, line);
    this.#logs.delete(pairing);
  }

  /** `games` are for each pair. */
  startGames(games: number): void {
    this.#total = games * this.contest.pairs.length;
    this.#bar = progressBar('Games', this.#total);
    this.#printAtMs = performance.now() + this.#printGapMs;
  }

  refresh(): void {
    if (!this.#bar) return;
    if (this.#canRedraw) this.#redraw();
    this.#bar.update(this.#total - this.contest.progress.left);
    if (this.#canRedraw || performance.now() < this.#printAtMs) return;
    console.error(['The standings so far:', ...this.#standings(MOST_ROWS)].join('\n'));
    this.#printGapMs = Math.min(2 * this.#printGapMs, PRINT_MS.longest);
    this.#printAtMs = performance.now() + this.#printGapMs;
  }

  /** Shows what is held back, and takes the standings away. */
  close(): void {
    for (const pairing of this.#logs.keys()) this.showLog(pairing);
    this.#clear();
  }

  #clear(): void {
    // Before there is a bar, the line may still hold the terminal's ^C.
    if (this.#bar) this.#bar.clear();
    else if (this.#canRedraw) process.stderr.write('\r\x1b[K');
    if (this.#rowsDrawn > 0) process.stderr.write(`\x1b[${this.#rowsDrawn}A\x1b[J`);
    this.#rowsDrawn = 0;
  }

  #redraw(): void {
    const { rows, columns } = process.stderr;
    // Room for the heading, the two lines below the table, and the bar.
    const lines = this.#standings(Math.max(1, Math.min(MOST_ROWS, (rows || 24) - 5)));
    const text = lines.map((line) => `${clipWithDots(line, (columns || 80) - 1)}\n`).join('');
    this.#clear();
    process.stderr.write(hasUtf8() ? text : asAscii(text));
    this.#rowsDrawn = lines.length;
  }

  #standings(rows: number): string[] {
    const score = this.contest.score();
    const hidden = score.entrants.length - rows;
    return [
      ...tableLines(score).slice(0, rows + 1),
      ...(hidden > 0 ? [`and ${hidden} more`] : []),
      ...(score.sprt ? [`The test: ${llrText(score.sprt)}`] : []),
    ];
  }

  #sayLogged(entrant: number, line: string): void {
    const isNamed = this.entrants[entrant]?.command !== undefined;
    // A log keeps its own layout.
    this.#clear();
    console.error(`[${isNamed ? this.#label(entrant) : entrant + 1}] ${line}`);
  }

  #label(entrant: number): string {
    return labelOf(required(this.entrants[entrant]), entrant);
  }

  #isNew(entrant: number, news: string): boolean {
    const key = `${entrant} ${news}`;
    return !this.#told.has(key) && Boolean(this.#told.add(key));
  }
}
