import { serve } from '../sandbox/apart.js';
import { tryOut } from './trial.js';

serve(tryOut);
