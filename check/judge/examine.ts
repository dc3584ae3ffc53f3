import type { Conversation } from '../conversation.js';
import { judgeDiscovery } from './discovery.js';
import { judgeDisplay } from './display.js';
import { judgeEnding } from './ending.js';
import { Findings } from './findings.js';
import { judgeFleet } from './fleet.js';
import { followGame } from './game.js';
import { judgeMessages } from './messages.js';

/** Holds one conversation against every rule. */
export function examine(conversation: Conversation): Findings {
  const findings = new Findings(conversation);
  judgeDiscovery(findings);
  const game = followGame(findings);
  if (game) {
    judgeMessages(findings, game);
    judgeFleet(findings, game);
    judgeDisplay(findings);
    judgeEnding(findings, game);
  }
  return findings;
}
