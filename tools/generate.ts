// Rewrites every file that is made from the code: npm run generate
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { GENERATED_FOLDERS, generatedFiles } from './generated-files.js';
import { writePages } from './pages.js';
import { PROJECT_ROOT } from './sources.js';

try {
  const files = await generatedFiles();
  for (const folder of GENERATED_FOLDERS) {
    rmSync(new URL(folder, PROJECT_ROOT), { recursive: true, force: true });
    mkdirSync(new URL(folder, PROJECT_ROOT));
  }
  for (const [path, text] of files) writeFileSync(new URL(path, PROJECT_ROOT), text);
  // The diagrams are inside them.
  await writePages();
  console.log(`Wrote ${files.size} files.`);
} catch (error) {
  console.error(`Cannot generate the docs. ${String(error)}`);
  process.exitCode = 1;
}
