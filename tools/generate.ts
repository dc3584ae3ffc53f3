// Rewrites every file that is made from the code: npm run generate
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { DIAGRAM_FOLDER, generatedFiles } from './generated-files.js';
import { PROJECT_ROOT } from './sources.js';

try {
  const files = await generatedFiles();
  rmSync(new URL(DIAGRAM_FOLDER, PROJECT_ROOT), { recursive: true, force: true });
  mkdirSync(new URL(DIAGRAM_FOLDER, PROJECT_ROOT));
  for (const [path, text] of files) writeFileSync(new URL(path, PROJECT_ROOT), text);
  console.log(`Wrote ${files.size} files.`);
} catch (error) {
  console.error(`Cannot generate the docs. ${String(error)}`);
  process.exitCode = 1;
}
