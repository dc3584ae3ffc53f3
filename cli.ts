#!/usr/bin/env node
import { launch } from './commands/shared/launch.js';

void launch('battleship');
