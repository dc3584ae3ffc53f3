// What `adaptive` has learned about the player, in one sentence of at most 75 characters.
import type { Habit, Lesson, Region } from '../game/adaptive/lesson.js';

const HABITS: Readonly<Record<Habit, string>> = {
  apart: 'seldom lay ships side by side',
  touching: 'like to lay ships side by side',
  edge: 'like to lay ships at the edge',
  middle: 'like to lay ships away from the edge',
  across: 'like to lay ships across the grid',
  down: 'like to lay ships down the grid',
  top: 'like to lay ships near the top',
  bottom: 'like to lay ships near the bottom',
  left: 'like to lay ships on the left',
  right: 'like to lay ships on the right',
  sameCells: 'keep laying ships on the same cells',
  newCells: 'avoid the cells where it hit you before',
  awayFromFire: 'lay ships away from its first shots',
};

const REGIONS: Readonly<Record<Region, string>> = {
  top: 'the top of the grid',
  bottom: 'the bottom of the grid',
  left: 'the left of the grid',
  right: 'the right of the grid',
  middle: 'the middle of the grid',
  edge: 'the edge of the grid',
};

function whatYouDo(lesson: Lesson): string {
  switch (lesson.kind) {
    case 'repeatsFleets':
      return 'use the same fleet more than once';
    case 'laysShips':
      return HABITS[lesson.habit];
    case 'firesFirst':
      return `search ${REGIONS[lesson.region]} first`;
    case 'shunsWrecks':
      return 'seldom search beside a sunken ship';
  }
}

export function lessonText(lesson: Lesson): string {
  return `Adaptive has learned that you ${whatYouDo(lesson)}.`;
}
