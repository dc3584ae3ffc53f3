// The folder of `--out`: the finished games, each lost game's transcript, and the class page.
import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { PROGRESS } from '../../check/grade/kept.js';
import { ResultsFolder } from '../../check/grade/output/folder.js';
import { SetupError } from '../../check/setup-error.js';
import { kindOf, type Contest, type GameReport } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { legibleLine } from '../../game/text.js';
import { isRunning, startOf } from '../../io/processes/running.js';
import { printMessage } from '../../io/terminal/print.js';
import { jsonOf, type Standings } from '../../render/tournament.js';
import { EXIT, Stop } from '../shared/arguments.js';
import { writing } from '../shared/outputs.js';
import { lossesIn, type Result } from './entrants.js';
import { Journal, type Header, type Line } from './journal.js';
import { changesOf, keptLines, membersOf, numberLines, type Member } from './lineup.js';
import { namedOf, standingsOf, type Request, type Terms } from './options.js';
import { classPage, gameText, LOST, lostFile, type Shown } from './page.js';
import { makeFolder, savedGameId } from './saved-games.js';

const PAGE = 'index.html';
const STANDINGS = 'standings.json';
/** The page shows so many games of each entrant. The files in lost/ have them all. */
const MOST_SHOWN = { kindsOfFault: 10, losses: 10, lossesToOne: 3 };

function headerOf(terms: Terms): Header {
  const options = {
    rules: terms.rules.name,
    'move-time': terms.moveTimeMs / 1000,
    sandbox: terms.isContained,
    gauntlet: terms.isGauntlet,
    sprt: terms.sprt !== undefined,
    ...terms.sprt,
  };
  return { seed: terms.seed, options };
}

/** What the command must do to have the options that were `kept`. */
function remediesFor(kept: Header, now: Header): string[] {
  const options: Header['options'] = { ...kept.options, seed: kept.seed };
  return Object.entries({ ...now.options, seed: now.seed }).flatMap(([name, value]) => {
    const was = options[name];
    // The terms of --sprt are kept only with it.
    if (was === value || !(name in options)) return [];
    if (typeof was === 'boolean') return `${was ? 'give' : 'leave out'} --${name}`;
    return `give --${name} ${String(was)}`;
  });
}

function shownOf(result: Result): Shown[] {
  return lossesIn(result).flatMap(({ evidence, ...loss }) =>
    evidence ? { ...loss, evidence } : [],
  );
}

export class ContestFolder {
  /** With the ids of the earlier runs, and their seed unless one was given. */
  readonly terms: Terms;
  /** In this run's folder of `--save`, the records of earlier runs, whether or not they count now. */
  readonly savedFiles = new Set<string>();
  hasBegun = false;
  /** An earlier run had a larger `--games`. */
  #hasLaterGames = false;
  readonly #save: string | undefined;
  readonly #lastSave: string | undefined;
  readonly #journal: Journal;
  readonly #files: ResultsFolder;
  /** By the loser. */
  readonly #shown: Shown[][];
  readonly #members: readonly Member[];
  /** The entrants of each earlier run. */
  readonly #runs: (readonly Member[])[];
  #earlier: Line[];
  #contest: Contest | undefined;

  /** Stops with exit 2 unless the folder is free, or holds this contest. It writes no file. */
  constructor(
    readonly path: string,
    { terms, isSeedGiven, replays, save }: Request,
  ) {
    makeFolder(path);
    this.#save = save && relative(path, save);
    this.#shown = terms.entries.map(() => []);
    this.#journal = new Journal(join(path, PROGRESS, 'contest.jsonl'));
    this.#files = new ResultsFolder(path, (file, copy) =>
      printMessage(`${file} may have been edited by hand, so it is kept as ${copy}.`),
    );
    const { header = headerOf(terms), lines = [] } = this.#read() ?? {};
    const runs = lines.filter((line) => 'pid' in line);
    [this.#earlier, this.#runs] = [lines, runs.map(({ entrants }) => entrants)];
    this.#lastSave = runs.at(-1)?.save;

    const entrants = terms.entries.map(({ name, command, folder }) => ({
      name,
      command,
      folder: levelNamed(command) ? undefined : relative(realpathSync(path), folder),
    }));
    this.#members = membersOf(entrants, this.#runs, replays);
    const ids = this.#members.map(({ id }) => id);
    this.terms = { ...terms, ids, seed: isSeedGiven ? terms.seed : header.seed };
    const remedies = legibleLine(remediesFor(header, headerOf(this.terms)).join(' and '));
    if (remedies) {
      const advice = `To carry it on, ${remedies}. To start another, name a new folder.`;
      this.#refuse('holds a tournament with other options', advice);
    }
    const isKnown = this.#runs.flat().some(({ id }) => ids.includes(id));
    if (runs.length > 0 && replays.length === 0 && !isKnown)
      this.#refuse('holds another tournament (no entrant has the same command and folder)');
  }

  get page(): string {
    return join(this.path, PAGE);
  }

  /**
   * Tells `contest` of the earlier games that count in it, and returns sentences on what is kept.
   * The page is made from it from now on.
   */
  recall(contest: Contest): string[] {
    const indexes = new Map(this.terms.ids.map((id, index) => [id, index]));
    const indexOf = (id: number): number => indexes.get(id) ?? -1;
    const uncounted: GameReport[] = [];
    let isSavedHere = false;
    for (const [at, line] of this.#earlier.entries()) {
      if ('pid' in line) {
        for (const id of line.passed) if (indexes.has(id)) contest.passTrial(indexOf(id));
        isSavedHere = this.#save !== undefined && line.save === this.#save;
        continue;
      }
      const { winner, loser, number } = line;
      if (isSavedHere) {
        this.savedFiles.add(`${savedGameId([winner, loser], number)}.json`);
        this.savedFiles.add(`${savedGameId([loser, winner], number)}.json`);
      }
      const game = { ...line, winner: indexOf(winner), loser: indexOf(loser) };
      if (!contest.includes(game)) uncounted.push(game);
      else if (!contest.awaits(game)) this.#journal.refuse(`is damaged in line ${at + 2}`);
      else {
        contest.add(game);
        for (const loss of shownOf(game)) this.#show(loss);
      }
    }
    [this.#earlier, this.#contest] = [[], contest];
    this.#hasLaterGames = uncounted.some((game) => contest.includes({ ...game, number: 0 }));
    if (this.#runs.length === 0) return [];
    return [
      ...changesOf(this.#members, this.#runs),
      ...numberLines(this.#members, this.#runs),
      ...keptLines(contest, this.#members, uncounted),
      ...this.#saveWarnings(contest),
    ];
  }

  /** After the trials. */
  begin(): void {
    if (this.#runs.length === 0) this.#journal.create(headerOf(this.terms));
    else this.#journal.reopen(headerOf(this.terms));
    this.#journal.add({
      pid: process.pid,
      start: startOf(process.pid),
      entrants: this.#members,
      passed: required(this.#contest).passed.map((entrant) => this.#idOf(entrant)),
      save: this.#save,
    });
    this.hasBegun = true;
    this.writePage();
  }

  keep(result: Result): void {
    let isShown = false;
    for (const loss of shownOf(result)) {
      const file = join(this.path, lostFile(loss, this.terms.ids));
      writing(file, () => {
        if (!existsSync(file)) mkdirSync(dirname(file), { recursive: true });
        appendFileSync(file, gameText(loss, this.terms.entries.map(namedOf)));
      });
      if (this.#show(loss)) isShown = true;
    }
    this.#journal.add({
      ...result,
      winner: this.#idOf(result.winner),
      loser: this.#idOf(result.loser),
      evidence: isShown ? result.evidence : undefined,
      winnerEvidence: isShown ? result.winnerEvidence : undefined,
    });
  }

  writePage(standings: Standings = standingsOf(this.terms, required(this.#contest))): void {
    try {
      const files = { ids: this.terms.ids, hasLaterGames: this.#hasLaterGames };
      this.#files.write(PAGE, classPage(standings, this.#shown, required(this.#contest), files));
      this.#files.write(STANDINGS, jsonOf(standings));
      this.#files.saveLedger();
    } catch (error) {
      throw error instanceof SetupError ? new Stop(error.message) : error;
    }
  }

  /** What earlier runs have left, if they played any game. */
  #read(): { header: Header; lines: Line[] } | undefined {
    if (!existsSync(this.#journal.path)) {
      const taken = [PAGE, STANDINGS, LOST].find((name) => existsSync(join(this.path, name)));
      if (taken) this.#refuse(`is no tournament's folder, but has its own ${taken}`);
      return undefined;
    }
    const kept = this.#journal.read();
    const run = kept.lines.findLast((line) => 'pid' in line);
    if (run && isRunning(run.pid, run.start))
      this.#refuse(`is in use by process ${run.pid}`, 'Wait for that run to end, or stop it.');
    // With no game played there is nothing to lose, and an option may have been put right since.
    if (kept.lines.every((line) => 'pid' in line)) return undefined;
    return run ? kept : this.#journal.refuse('is damaged in line 2');
  }

  #saveWarnings({ progress }: Contest): string[] {
    if (this.#lastSave === undefined || this.#lastSave === this.#save || progress.left === 0)
      return [];
    const folder = legibleLine(join(this.path, this.#lastSave));
    return [`Warning: the last run saved its games in ${folder}, and this one does not.`];
  }

  #idOf(entrant: number): number {
    return required(this.terms.ids[entrant]);
  }

  /** Returns whether the page had room for it. */
  #show(game: Shown): boolean {
    const hasRoom = this.#hasRoomFor(game);
    if (hasRoom) this.#shown[game.loser]?.push(game);
    return hasRoom;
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

  #refuse(fault: string, advice = 'Name a new folder.'): never {
    const text = `${legibleLine(this.path)} ${fault}, so it is left as it is. ${advice}`;
    throw new Stop(text, EXIT.usage);
  }
}
