#!/usr/bin/env node
import { launch } from './commands/launch.js';

await launch('referee');
