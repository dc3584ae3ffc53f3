import type { ConnectionId, Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';

/** Closes what was opened. No handler is called afterwards. */
export type Cancel = () => void;

export interface UdpHandlers {
  datagram(bytes: Bytes, from: Endpoint): void;
  failed(code: string): void;
  bound?(): void;
  /** One datagram could not leave. The next may. */
  unsent?(code: string): void;
}

export interface UdpPort {
  send(bytes: Bytes, to: Endpoint): void;
  close(): void;
}

export interface ConnectHandlers {
  connected(connection: ConnectionId, peer: Endpoint): void;
  failed(code: string): void;
}

export interface ListenHandlers extends ConnectHandlers {
  listening(port: number): void;
  /** No file descriptor is left, so the system closes further connections unseen. Told once. */
  exhausted?(): void;
}

export interface ReadHandlers {
  data(bytes: Bytes): void;
  /** `code` is the error, unless the peer closed in good order. */
  closed(code?: string): void;
}

/**
 * All that the services ask of a network. There is a real one and one in memory, and a wiretap
 * fits round either. No call throws, and no handler runs before the call that set it returns.
 */
export interface Network {
  bindUdp(port: number, handlers: UdpHandlers): UdpPort;
  isOwnAddress(host: string): boolean;
  listen(at: Endpoint, handlers: ListenHandlers): Cancel;
  connect(to: Endpoint, handlers: ConnectHandlers): Cancel;
  /** Starts reading a connection. Call it once. One that is not open, as after a restore, closes. */
  read(connection: ConnectionId, handlers: ReadHandlers): void;
  write(connection: ConnectionId, bytes: Bytes): void;
  /** Sends what has been written, then closes. No handler is called afterwards. */
  close(connection: ConnectionId): void;
}
