// All that is limited for somebody who comes by SSH. tools/reference/limits.ts says what each means.
export const SSH_PORT = 2222;

export const MAX_GUESTS = 100;
export const MAX_VISITS_FROM_ADDRESS = 150;
export const VISIT_WINDOW_MS = 60_000;
export const MAX_HANDSHAKES = 200;
/** A person may have to read the fingerprint and type the password in this time. */
export const HANDSHAKE_MS = 60_000;
export const IDLE_MS = 3_600_000;
export const FAREWELL_MS = 2000;

export const WRONG_PASSWORD_MS = 1000;
export const MAX_GUESSES_IN_CONNECTION = 3;
export const MAX_GUESSES_FROM_ADDRESS = 10;
export const MAX_GUESSES = 200;
export const GUESS_WINDOW_MS = 600_000;
export const PASSWORD_FILE_MS = 1000;

export const MAX_COLUMNS = 500;
export const MAX_ROWS = 200;
export const MAX_RECEIVED_BYTES = 131_072;
export const MAX_PASTED_BYTES = 4_194_304;
export const RECEIVE_WINDOW_MS = 10_000;
export const MAX_WAITING_BYTES = 65_536;
export const LEAST_PACKET_BYTES = 1024;
export const MAX_UNREAD_BYTES = 262_144;

export const PROCESSOR_PERCENT = 20;
export const BURST_MS = 50;

export const MAX_CODES = 1000;
