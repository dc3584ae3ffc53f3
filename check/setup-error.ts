/** The check cannot be run at all, as when the command is missing. It is no verdict on a client. */
export class SetupError extends Error {}
