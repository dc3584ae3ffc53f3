// One connection as ssh2 speaks it. It reports what the client asks for, and decides nothing.
//
// ssh2 refuses every request that has no listener. So what is not named here, which includes
// commands, subsystems and every kind of forwarding, is out of a guest's reach.
import type { Socket } from 'node:net';
import ssh2, { type AuthContext, type ServerChannel, type Session } from 'ssh2';
import type { SshEvent } from '../../machines/ssh/guest.js';
import { LEAST_PACKET_BYTES, MAX_UNREAD_BYTES } from '../../machines/ssh/limits.js';
import type { WindowSize } from '../../render/frame.js';
import { LOCKOUT, OUTAGE } from '../../render/ssh.js';
import type { HostKey, PasswordFile } from './credentials.js';
import type { Arrival, GuestBook } from './guest-book.js';

/** The only variables of a guest's that are read. */
const VARIABLES = ['LANG', 'LC_ALL', 'LC_CTYPE', 'NO_COLOR'];

/**
 * Classic Diffie-Hellman blocks the thread for up to a second, and what is compressed could unpack
 * to any size. The typings lack the form with `remove` alone.
 */
const ALGORITHMS = { kex: { remove: [/^diffie-hellman/] }, compress: ['none'] } as object;

export interface Credentials {
  readonly key: HostKey;
  readonly password?: PasswordFile;
  readonly book: GuestBook;
}

/** The client's terminal, if it has asked for one. */
export interface Pty {
  readonly term: string;
  size: WindowSize;
  onResize?: () => void;
}

export interface Shell extends Arrival {
  readonly channel: ServerChannel;
  readonly pty?: Pty;
  readonly env: Readonly<Record<string, string>>;
}

export class SshConnection {
  /** Once the client has asked for it. */
  shell: Shell | undefined;
  #login: AuthContext | undefined;
  /** Written since the socket last got any. During a key exchange, ssh2 holds it where nothing shows. */
  #heldBytes = 0;

  constructor(
    readonly socket: Socket,
    private readonly credentials: Credentials,
    readonly report: (event: SshEvent) => void,
  ) {}

  start(): void {
    const { socket, report } = this;
    const closed = (): void => report({ type: 'closed' });
    // A server for each connection, because its clients do not say which socket is theirs.
    const options = { hostKeys: [this.credentials.key.text], algorithms: ALGORITHMS };
    const server = new ssh2.Server(options, (client) => {
      client.on('error', closed).on('authentication', (login) => this.#tryLogin(login));
      client.once('session', (accept) => this.#attend(accept()));
    });
    server.injectSocket(socket);
    // After an error ssh2 only ends its own half, which is `finish`.
    socket.on('close', closed).on('finish', closed);
    socket.on('data', ({ length }) => {
      // Only once ssh2 has read it is it known how much of it is the rest of a paste.
      process.nextTick(() => report({ type: 'received', bytes: length }));
      this.#checkBacklog();
    });
  }

  accept(): void {
    this.#login?.accept();
  }

  askPassword(): void {
    this.#login?.reject(['password']);
  }

  explainLockout(): void {
    this.#refuseWith(LOCKOUT);
  }

  explainOutage(): void {
    this.#refuseWith(OUTAGE);
  }

  /** With a terminal, LF becomes CR LF, as a real pseudo-terminal has it. */
  write(text: string): void {
    const { channel, pty } = this.shell ?? {};
    if (!channel?.writable) return;
    const sentBefore = this.socket.bytesWritten;
    channel.write(pty ? text.replaceAll('\n', '\r\n') : text);
    const isHeld = this.socket.bytesWritten === sentBefore;
    this.#heldBytes = isHeld ? this.#heldBytes + Buffer.byteLength(text) : 0;
    this.#checkBacklog();
  }

  /** The client closes the connection once it has all this. To close it first would lose the status. */
  exit(status: number): void {
    this.shell?.channel.exit(status);
    this.shell?.channel.end();
  }

  #checkBacklog(): void {
    const unsent = Math.max(this.#heldBytes, this.shell?.channel.writableLength ?? 0);
    if (this.socket.writableLength + unsent > MAX_UNREAD_BYTES) this.report({ type: 'stalled' });
  }

  /** Before a login, only a question can carry a message, so this is one with nothing to answer. */
  #refuseWith(message: string): void {
    const login = this.#login;
    if (login?.method !== 'keyboard-interactive') login?.reject(['keyboard-interactive']);
    else login.prompt([], '', message, () => login.reject(['publickey']));
  }

  #tryLogin(login: AuthContext): void {
    this.#login = login;
    const guess = login.method === 'password' ? login.password : undefined;
    this.report({ type: 'login', password: this.credentials.password?.judge(guess) ?? 'none' });
  }

  #attend(session: Session): void {
    const env: Record<string, string> = {};
    let pty: Pty | undefined;
    // Where the client wants no answer there is no `accept`, though the typings say that there is.
    const agree = (accept?: () => void): void => accept?.();
    session.once('pty', (accept, _, { cols: columns, rows, ...more }) => {
      pty = { term: (more as { term?: string }).term ?? '', size: { columns, rows } };
      agree(accept);
    });
    session.on('window-change', (accept, _, { cols: columns, rows }) => {
      if (pty) pty.size = { columns, rows };
      pty?.onResize?.();
      agree(accept);
    });
    session.on('env', (accept, _, { key, val }) => {
      if (VARIABLES.includes(key)) env[key] = val;
      agree(accept);
    });
    session.once('shell', (accept) => {
      const channel = accept();
      const arrival = this.credentials.book.lookUp(this.#login?.username ?? '');
      this.shell = { ...arrival, channel, pty, env };
      if ((channel.outgoing as { packetSize: number }).packetSize < LEAST_PACKET_BYTES)
        this.report({ type: 'closed' });
      else this.report({ type: 'shellRequest', code: arrival.identity.code });
    });
    // A client that keeps its connection for later sessions has still left this one.
    session.once('close', () => this.socket.end());
  }
}
