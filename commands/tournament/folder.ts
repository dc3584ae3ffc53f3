// The folder of `--out`: the finished games, each lost game's transcript, and the class page.
import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { PROGRESS } from '../../check/grade/kept.js';
import { ResultsFolder } from '../../check/grade/output/folder.js';
import { SetupError } from '../../check/setup-error.js';
import { kindOf, type Contest, type GameReport } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { count, printable } from '../../game/text.js';
import { isRunning, startOf } from '../../io/processes/running.js';
import { jsonOf, type Standings } from '../../render/tournament.js';
import { EXIT, Stop } from '../shared/arguments.js';
import { writing } from '../shared/outputs.js';
import type { Evidence } from './entrants.js';
import { Journal, type GameLine, type Header, type RunLine } from './journal.js';
import { namedOf, standingsOf, type Request, type Terms } from './options.js';
import { classPage, gameText, LOST, lostFile, type Shown } from './page.js';
import { makeFolder } from './saved-games.js';

const PAGE = 'index.html';
const STANDINGS = 'standings.json';
/** The page shows so many games of each entrant. The files in lost/ have them all. */
const MOST_SHOWN = { kindsOfFault: 10, losses: 10, lossesToOne: 3 };

function headerOf(terms: Terms, out: string): Omit<Header, 'version'> {
  const { seed, entries, sprt } = terms;
  const options = {
    rules: terms.rules.name,
    games: terms.games,
    'move-time': terms.moveTimeMs / 1000,
    sandbox: terms.isContained,
    gauntlet: terms.isGauntlet,
    sprt: sprt !== undefined,
    ...sprt,
  };
  const entrants = entries.map(({ name, command, folder }) => ({
    name,
    command,
    // Relative, so that the results can be moved together with the bots.
    folder: levelNamed(command) ? undefined : relative(realpathSync(out), folder),
  }));
  return { seed, options, entrants };
}

function differenceOf(kept: Header, now: Omit<Header, 'version'>): string | undefined {
  const options: Header['options'] = { ...kept.options, seed: kept.seed };
  for (const [name, value] of Object.entries({ ...now.options, seed: now.seed })) {
    const was = options[name];
    if (was === value) continue;
    if (typeof was === 'boolean') return `it was run ${was ? 'with' : 'without'} --${name}`;
    return `its --${name} was ${String(was)}`;
  }
  if (kept.entrants.length !== now.entrants.length)
    return `it had ${count(kept.entrants.length, 'entrant')}, and now there are ${now.entrants.length}`;
  for (const [index, entrant] of now.entrants.entries()) {
    const [was, is] = [{ ...kept.entrants[index] }, entrant] as Record<string, unknown>[];
    const field = ['name', 'command', 'folder'].find((one) => was?.[one] !== is?.[one]);
    if (field === 'folder') return `entrant ${index + 1} had another folder`;
    if (field)
      return `the ${field} of entrant ${index + 1} was ${JSON.stringify(was?.[field] ?? '')}`;
  }
  return undefined;
}

export class ContestFolder {
  /** With the seed of the earlier runs, unless one was given. */
  readonly terms: Terms;
  /** The last run kept its records in the same folder of `--save` as this one. */
  readonly savedBefore: boolean = false;
  hasBegun = false;
  readonly #save: string | undefined;
  readonly #journal: Journal;
  readonly #files: ResultsFolder;
  /** By the loser. */
  readonly #shown: Shown[][];
  #earlier: (RunLine | GameLine)[] = [];
  #isNew = true;
  #contest: Contest | undefined;

  /** Stops with exit 2 unless the folder is free, or holds this contest. It writes no file. */
  constructor(
    readonly path: string,
    { terms, isSeedGiven, save }: Request,
  ) {
    makeFolder(path);
    this.terms = terms;
    this.#save = save && relative(path, save);
    this.#shown = terms.entries.map(() => []);
    this.#journal = new Journal(join(path, PROGRESS, 'contest.jsonl'));
    this.#files = new ResultsFolder(path, (file, copy) =>
      console.error(`${file} may have been edited by hand, so it is kept as ${copy}.`),
    );
    if (!existsSync(this.#journal.path)) {
      const taken = [PAGE, STANDINGS, LOST].find((name) => existsSync(join(path, name)));
      if (taken) this.#refuse(`is no tournament's folder, but has its own ${taken}`);
      return;
    }
    const { header, lines } = this.#journal.read();
    const run = lines.findLast((line) => 'pid' in line);
    if (run && isRunning(run.pid, run.start)) this.#refuse(`is in use by process ${run.pid}`);
    // With no game played there is nothing to lose, and the roster may have been put right since.
    if (lines.every((line) => 'pid' in line)) return;
    if (!isSeedGiven) this.terms = { ...terms, seed: header.seed };
    const difference = differenceOf(header, headerOf(this.terms, path));
    if (difference) this.#refuse(`holds another tournament (${printable(difference)})`);
    [this.#earlier, this.#isNew] = [lines, false];
    this.savedBefore = run?.save === this.#save;
  }

  get page(): string {
    return join(this.path, PAGE);
  }

  /** Tells `contest` of the games of earlier runs. The page is made from it from now on. */
  recall(contest: Contest): void {
    for (const [index, line] of this.#earlier.entries()) {
      if ('pid' in line) line.passed.forEach((entrant) => contest.passTrial(entrant));
      else if (!contest.awaits(line)) this.#journal.refuse(`is damaged in line ${index + 2}`);
      else {
        contest.add(line);
        if (line.evidence) this.#shown[line.loser]?.push({ ...line, evidence: line.evidence });
      }
    }
    [this.#earlier, this.#contest] = [[], contest];
  }

  /** After the trials. */
  begin(): void {
    if (this.#isNew) this.#journal.create(headerOf(this.terms, this.path));
    else this.#journal.reopen();
    const { passed } = required(this.#contest);
    this.#journal.add({ pid: process.pid, start: startOf(process.pid), passed, save: this.#save });
    this.hasBegun = true;
    this.writePage();
  }

  keep(report: GameReport, evidence: Evidence = { transcript: [], log: [] }): void {
    const [file, game] = [join(this.path, lostFile(report)), { ...report, evidence }];
    writing(file, () => {
      if (!existsSync(file)) mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, gameText(game, this.terms.entries.map(namedOf)));
    });
    const isShown = this.#hasRoomFor(report);
    if (isShown) this.#shown[report.loser]?.push(game);
    this.#journal.add(isShown ? game : report);
  }

  writePage(standings: Standings = standingsOf(this.terms, required(this.#contest))): void {
    try {
      this.#files.write(PAGE, classPage(standings, this.#shown, required(this.#contest)));
      this.#files.write(STANDINGS, jsonOf(standings));
      this.#files.saveLedger();
    } catch (error) {
      throw error instanceof SetupError ? new Stop(error.message) : error;
    }
  }

  #hasRoomFor({ winner, loser, fault }: GameReport): boolean {
    const shown = required(this.#shown[loser]);
    if (fault !== undefined) {
      const kinds = shown.flatMap((one) => (one.fault === undefined ? [] : kindOf(one.fault)));
      return kinds.length < MOST_SHOWN.kindsOfFault && !kinds.includes(kindOf(fault));
    }
    const losses = shown.filter((one) => one.fault === undefined);
    const toThisOne = losses.filter((one) => one.winner === winner);
    return losses.length < MOST_SHOWN.losses && toThisOne.length < MOST_SHOWN.lossesToOne;
  }

  #refuse(fault: string): never {
    const text = `${printable(this.path)} ${fault}, so it is left as it is. Name a new folder.`;
    throw new Stop(text, EXIT.usage);
  }
}
