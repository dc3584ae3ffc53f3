// Loaded into a server with --import, to report on it when the benchmark asks.

export interface Usage {
  readonly cpuUs: number;
  readonly peakRssBytes: number;
  readonly heapBytes: number;
}

process.on('message', (collectsFirst: boolean) => {
  if (collectsFirst) globalThis.gc?.();
  const { user, system } = process.cpuUsage();
  const usage: Usage = {
    cpuUs: user + system,
    peakRssBytes: process.resourceUsage().maxRSS * 1024,
    heapBytes: process.memoryUsage().heapUsed,
  };
  process.send?.(usage);
});

// The benchmark has gone, however it ended.
process.on('disconnect', () => process.exit());
