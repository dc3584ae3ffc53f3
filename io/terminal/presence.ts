/** Whether a person is there to be asked, and not a pipe. */
export function isAtTerminal(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY;
}

export function canUseTerminal(plain: boolean | undefined): boolean {
  return !plain && isAtTerminal() && process.env.TERM !== 'dumb';
}
