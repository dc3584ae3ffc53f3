// The last part of `npm run build`.
import { writePages } from './pages.js';

await writePages();
