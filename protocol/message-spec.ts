/** One row of a message table. The parser and the protocol reference read the same rows. */
export interface MessageSpec<Message> {
  /** The line's first field, and the `type` of the message that it becomes. */
  readonly keyword: string;
  readonly channel: 'UDP broadcast' | 'TCP';
  readonly direction: string;
  readonly grammar: string;
  readonly example: string;
  readonly meaning: string;
  /** Set where the fields must stay between the two ends of the connection. */
  readonly secret?: true;
  /** Reads what follows the keyword and its colon. */
  readonly read: (fields: string) => Message | undefined;
}

export type MessageParser<Message> = (line: string) => Message | undefined;

function squash(keyword: string): string {
  return keyword.replace(/[ \t]/g, '').toUpperCase();
}

/** A parser for the rows of `table`. Letter case and spaces around fields do not matter to it. */
export function parserFor<Message>(table: readonly MessageSpec<Message>[]): MessageParser<Message> {
  const specs = new Map(table.map((spec) => [squash(spec.keyword), spec]));
  return (line) => {
    const colon = line.indexOf(':');
    const end = colon < 0 ? line.length : colon;
    const keyword = line.slice(0, end);
    const spec = specs.get(keyword) ?? specs.get(squash(keyword));
    return spec?.read(line.slice(end + 1).replace(/^[ \t]+|[ \t]+$/g, ''));
  };
}
