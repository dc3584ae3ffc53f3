import { Converter, ReflectionKind, type Application, type DocumentReflection } from 'typedoc';

function headingOf({ content }: DocumentReflection): string | undefined {
  return /^# (.+)$/m.exec(content.map(({ text }) => text).join(''))?.[1];
}

/** Names the site's pages for a reader, and keeps a machine's inferred type from filling its own. */
export function load({ converter }: Application): void {
  converter.on(Converter.EVENT_RESOLVE, (_context, reflection) => {
    if (reflection.isDocument()) reflection.name = headingOf(reflection) ?? reflection.name;
    if (reflection.kindOf(ReflectionKind.Module) && reflection.name === 'index') {
      reflection.name = 'Library API';
    }
    const type = reflection.isDeclaration() ? reflection.type : undefined;
    if (type?.type === 'reference' && type.name === 'StateMachine') type.typeArguments = undefined;
  });
}
