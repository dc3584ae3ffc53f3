/** Unlike the clock, this leaves out other programs. It counts the compiler's and collector's threads. */
export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
