export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

function comesBefore(one: Endpoint, other: Endpoint): boolean {
  return one.port === other.port ? one.host < other.host : one.port < other.port;
}

/**
 * Settles crossed announcements with no further message. Everyone sorts the announcers by port,
 * then address; the second connects to the first, the fourth to the third, and so on.
 *
 * @returns whom `me` connects to, or nothing if `me` waits for the connection.
 */
export function hostToDial<Other extends Endpoint>(
  me: Endpoint,
  others: readonly Other[],
): Other | undefined {
  const before = others.filter((other) => comesBefore(other, me));
  if (before.length % 2 === 0) return undefined;
  return before.reduce((last, other) => (comesBefore(last, other) ? other : last));
}
