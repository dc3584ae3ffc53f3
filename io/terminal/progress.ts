const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const TICK_MS = 1000;

export interface Progress {
  update(done: number): void;
  /** Takes the bar away, so that other output can follow. `update` brings it back. */
  clear(): void;
}

/** A progress bar on standard error. Where that is no terminal, or a dumb one, a line for each tenth. */
export function progressBar(label: string, total: number): Progress {
  const { stderr } = process;
  const canRedraw = stderr.isTTY && process.env.TERM !== 'dumb';
  const startedAtMs = performance.now();
  let drawnAtMs = -Infinity;
  let tenthsShown = 0;
  return {
    update(done) {
      const share = done / total;
      if (!canRedraw) {
        const tenths = Math.floor(share * 10);
        if (tenths > tenthsShown) stderr.write(`${label}: ${done} of ${total}\n`);
        tenthsShown = tenths;
        return;
      }
      const nowMs = performance.now();
      if (nowMs - drawnAtMs < REDRAW_MS && done < total) return;
      drawnAtMs = nowMs;
      const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
      const seconds = Math.round((nowMs - startedAtMs) / 1000);
      const text = `${label} [${bar}] ${done}/${total}, ${seconds} s`;
      stderr.write(`\r${text.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    },
    clear() {
      drawnAtMs = -Infinity;
      if (canRedraw) stderr.write('\r\x1b[K');
    },
  };
}

/** For slow steps: the bar's seconds run on between two updates, until `stop` takes it away. */
export function tickingBar(label: string, total: number): Progress & { stop(): void } {
  const bar = progressBar(label, total);
  let latest = 0;
  const ticker = setInterval(() => bar.update(latest), TICK_MS);
  return {
    ...bar,
    update(done) {
      latest = done;
      bar.update(done);
    },
    stop() {
      clearInterval(ticker);
      bar.clear();
    },
  };
}
