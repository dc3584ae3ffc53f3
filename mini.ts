#!/usr/bin/env node
import { launch } from './commands/launch.js';

void launch('mini');
