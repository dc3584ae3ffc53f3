/** Lets jobs run side by side up to a limit, or alone. Jobs that can share go first. */
export class Gate {
  private running = 0;
  private isHeldAlone = false;
  private readonly sharers: (() => void)[] = [];
  private readonly loners: (() => void)[] = [];

  constructor(private readonly limit: number) {}

  together<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.enter(this.sharers, job);
  }

  alone<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.enter(this.loners, job);
  }

  private async enter<Value>(queue: (() => void)[], job: () => Promise<Value>): Promise<Value> {
    await new Promise<void>((admit) => {
      queue.push(admit);
      this.admit();
    });
    try {
      return await job();
    } finally {
      this.running--;
      this.isHeldAlone = false;
      this.admit();
    }
  }

  private admit(): void {
    while (!this.isHeldAlone && this.running < this.limit) {
      const sharer = this.sharers.shift();
      const next = sharer ?? (this.running === 0 ? this.loners.shift() : undefined);
      if (!next) return;
      this.isHeldAlone = !sharer;
      this.running++;
      next();
    }
  }
}
