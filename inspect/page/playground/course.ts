import { LESSONS, type Lesson, type Task } from '../../playground/lessons.js';
import type { Run } from '../../playground/run.js';
import { byId, element } from '../dom.js';
import { prose } from './prose.js';

function linkTo(number: number, text: string): HTMLAnchorElement {
  return Object.assign(element('a', '', text), { href: `#lesson=${number}` });
}

/** By lesson. A reload keeps it, in the browser's history. */
interface Progress {
  readonly tasksDone: number[];
  /** This stays true while a lesson is done again. */
  readonly isFinished: boolean[];
}

/** The lesson on show, and how far the learner has come in each. */
export class Course {
  /** From 1. */
  #number: number | undefined;
  readonly progress: Progress;
  readonly #links = LESSONS.map((_, index) => linkTo(index + 1, String(index + 1)));
  #shown = '';
  /** A run that has just done a task is not scolded for being unfit for the next. */
  #excused: { readonly run: Run; readonly hint: string | undefined } | undefined;

  constructor(kept: unknown) {
    const { tasksDone = [], isFinished = [] } = (kept ?? {}) as Partial<Progress>;
    this.progress = { tasksDone, isFinished };
    byId('lessons', HTMLElement).append(...this.#links);
  }

  get number(): number | undefined {
    return this.#number;
  }

  get lesson(): Lesson | undefined {
    return LESSONS[this.#index];
  }

  get #index(): number {
    return (this.#number ?? 0) - 1;
  }

  get #done(): number {
    return this.progress.tasksDone[this.#index] ?? 0;
  }

  get #due(): Task | undefined {
    return this.lesson?.tasks[this.#done];
  }

  /** A number that names no lesson leaves the course. A lesson that is opened `afresh` is there to be done again. */
  open(number: number | undefined, afresh: boolean): void {
    this.#number = number && LESSONS[number - 1] ? number : undefined;
    if (afresh && this.lesson) this.progress.tasksDone[this.#index] = 0;
  }

  leave(): void {
    this.#number = undefined;
  }

  /** Says whether the run has just done the task that was due. */
  check(run: Run): boolean {
    if (!this.#due?.isDone(run)) return false;
    this.progress.tasksDone[this.#index] = this.#done + 1;
    const next = this.lesson?.tasks[this.#done];
    if (!next) this.progress.isFinished[this.#index] = true;
    this.#excused = { run, hint: next?.hint(run) };
    return true;
  }

  show(run: Run): void {
    const { lesson } = this;
    const found = this.#due?.hint(run);
    const hint = run === this.#excused?.run && found === this.#excused.hint ? undefined : found;
    const underway = this.#due?.underway?.(run);
    const showing = [this.#number, hint, underway, this.#done].join();
    if (showing === this.#shown) return;
    this.#shown = showing;
    this.#showLinks();
    document.body.dataset.lesson = String(this.#number ?? '');
    byId('welcome', HTMLElement).hidden = lesson !== undefined;
    const panel = byId('lesson', HTMLElement);
    panel.hidden = !lesson;
    const note = hint ?? underway;
    const remark = note ? element('p', hint ? 'hint' : 'underway', ...prose(note)) : undefined;
    if (lesson) panel.replaceChildren(...this.#paragraphs(lesson, remark));
  }

  #showLinks(): void {
    for (const [index, link] of this.#links.entries()) {
      const title = LESSONS[index]?.title ?? '';
      const isDone = this.progress.isFinished[index] ?? false;
      link.classList.toggle('done', isDone);
      link.title = link.ariaLabel = `Lesson ${index + 1}: ${title}${isDone ? ' (done)' : ''}`;
      link.ariaCurrent = index === this.#index ? 'step' : null;
    }
  }

  #paragraphs({ title, idea, tasks }: Lesson, remark: HTMLElement | undefined): HTMLElement[] {
    const heading = element('b', '', `Lesson ${this.#index + 1}: ${title}. `);
    const paragraphs = [element('p', '', heading, ...prose(idea))];
    const last: Task | undefined = tasks[this.#done - 1];
    const due = this.#due;
    // A remark takes the place of the last task's praise, so that the panel has room for it.
    if (last && !remark) paragraphs.push(element('p', 'seen', '✓ ', ...prose(last.seen)));
    if (!due) return [...paragraphs, this.#ending()];
    const label = element('b', '', `Task ${this.#done + 1} of ${tasks.length}. `);
    paragraphs.push(element('p', 'task', label, ...prose(due.text)));
    return remark ? [...paragraphs, remark] : paragraphs;
  }

  #ending(): HTMLElement {
    const next = LESSONS[this.#index + 1];
    const onward = next
      ? linkTo(this.#index + 2, `Go on to lesson ${this.#index + 2}: ${next.title}`)
      : Object.assign(element('a', '', 'Read the walk, which shows the code'), { href: '#walk' });
    return element('p', 'task', element('b', '', 'This lesson is done. '), onward);
  }
}
