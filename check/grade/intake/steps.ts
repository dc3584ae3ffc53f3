// What the module of each language is given, and what it answers.

/** A file of a submission. */
export interface Source {
  readonly path: string;
  readonly bytes: Buffer;
  readonly text: string;
}

/** Lines for a shell in the submission's root. With no `run`, it is what the build made. */
export interface Steps {
  readonly build?: string;
  readonly run?: string;
  /** A file that the build needs. */
  readonly project?: { readonly path: string; readonly text: string };
  /** Why it cannot be built. */
  readonly obstacle?: string;
}

export interface Machine {
  /** Whether a tool is installed. */
  readonly has: (tool: string) => boolean;
  /** Whether the submission has this file or folder, even among its libraries. */
  readonly holds: (path: string) => boolean;
}
