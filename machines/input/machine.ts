import { and, not } from 'xstate';
import { inputSetup, NEW_INPUT } from './setup.js';

/**
 * Turns keys, clicks and typed lines into orders, for every game. Its parent sends a `prompt`
 * whenever something else is wanted of the player, and gets each order as an event.
 */
export const inputMachine = inputSetup.createMachine({
  id: 'input',
  description: "A person's keys, clicks and typed lines become orders, in every game.",
  context: NEW_INPUT,
  initial: 'Deciding',
  on: {
    prompt: {
      description: 'Something else is wanted of the player now.',
      actions: 'takePrompt',
      target: '.Deciding',
    },
    newGame: {
      description:
        'A new game starts with the cursor at A1. It may have broken into a game against the computer.',
      actions: ['resetCursor', 'resetHints', 'noteCall'],
    },
    resumeChat: {
      description:
        'A message was begun in the lounge, or while the fleet was arranged, and the typing goes on here.',
      actions: 'takeDraft',
      target: '.Chatting',
    },
    offerWays: {
      description: 'Escape had nothing to undo, so the ways out of the game are listed.',
      actions: 'takeWays',
      target: '.ChoosingWay',
    },
    confirm: {
      description: 'Ctrl-C would resign, so the player is asked first.',
      actions: 'clearDraft',
      target: '.Confirming',
    },
  },
  states: {
    Deciding: {
      description: 'The latest prompt says what the keys are for.',
      always: [
        {
          description: 'The player was turning their ship, and goes on with that.',
          guard: 'goesOnTurning',
          target: 'InGame.PlacingShip.Rotating',
        },
        {
          description: 'The player has a ship to place.',
          guard: { type: 'wants', params: 'ship' },
          target: 'InGame.PlacingShip',
        },
        {
          description: 'The player has a shot to fire.',
          guard: { type: 'wants', params: 'shot' },
          target: 'InGame.Aiming',
        },
        {
          description: 'A game is on, and no move is due.',
          guard: { type: 'wants', params: 'questions' },
          target: 'InGame.Waiting',
        },
        {
          description: 'A game is watched in line mode, from the lounge.',
          guard: { type: 'wants', params: 'words' },
          target: 'Spectating',
        },
        {
          description: 'A game is over, and the player chooses what follows.',
          guard: { type: 'wants', params: 'choice' },
          target: 'Choosing',
        },
        {
          description: 'In line mode, a game is about to start.',
          guard: { type: 'wants', params: 'quiet' },
          target: 'Starting',
        },
        { description: 'Nothing is wanted of the player.', target: 'Off' },
      ],
    },
    Off: {
      description:
        'Nothing is read here: the keys are for the menu, the review, arranging, or what comes next.',
    },
    Starting: {
      description: 'Lines that were typed ahead wait for the game.',
      invoke: { src: 'keyboard', input: { wants: 'quiet' } },
      on: {
        line: { description: '`quiet` alone acts now, before the first grid.', actions: 'ask' },
      },
    },
    InGame: {
      description: 'The cursor moves and a cell can be typed, whether or not a move is due.',
      initial: 'Waiting',
      on: {
        arrow: { description: 'An arrow moves the cursor.', actions: ['moveCursor', 'dismiss'] },
        point: { description: 'A click moves the cursor.', actions: ['pointCursor', 'dismiss'] },
        character: [
          {
            description: '`?` shows or hides the hints.',
            guard: 'asksForHints',
            actions: ['toggleHints', 'dismiss'],
          },
          {
            description: 'In the lounge, `t` may open the chat line, or be the start of a word.',
            guard: and(['expectsWords', 'opensChat']),
            actions: ['clearDraft', 'write'],
            target: 'Hesitating',
          },
          {
            description: 'In the lounge, what is typed has become a word, and so a message.',
            guard: and(['expectsWords', 'makesWord']),
            actions: ['takeTypingAsDraft', 'write', 'dismiss'],
            target: 'Chatting',
          },
          {
            description: 'Elsewhere `t` opens the chat line.',
            guard: 'opensChat',
            actions: 'clearDraft',
            target: 'Chatting',
          },
          { description: 'Any other character is typed.', actions: ['type', 'dismiss'] },
        ],
        paste: [
          {
            description: 'In the lounge, pasted words start a message.',
            guard: and(['expectsWords', 'makesWord']),
            actions: ['takeTypingAsDraft', 'write', 'dismiss'],
            target: 'Chatting',
          },
          { description: 'Other pasted text is typed.', actions: ['type', 'dismiss'] },
        ],
        command: {
          description: 'Where there is chat, a slash and a letter start a command.',
          guard: 'hasChat',
          actions: ['clearTyping', 'clearDraft', 'write'],
          target: 'Chatting',
        },
        space: { description: 'A space within a typed cell is typed.', actions: 'type' },
        backspace: { description: 'Backspace erases a character.', actions: ['erase', 'dismiss'] },
        escape: {
          description: 'Escape clears what is typed. With nothing typed, it asks to go back.',
          actions: ['goBack', 'clearTyping', 'dismiss'],
        },
        endOfInput: {
          description: 'The input has ended while a move is due, so the player gives up.',
          actions: 'giveUp',
          target: '.Waiting',
        },
      },
      states: {
        Waiting: {
          description: 'No move is due. Nothing fires, now or later.',
          invoke: { src: 'keyboard', input: { wants: 'questions' } },
          on: {
            space: {
              description: 'Space comes out of turn, and the player is told.',
              guard: 'hasTypedNothing',
              actions: 'refuseEarlyShot',
            },
            enter: [
              {
                description:
                  'Enter follows words that were meant as chat, and the player is told how.',
                guard: 'hasTypedWords',
                actions: ['refuseWords', 'clearTyping'],
              },
              {
                description: 'Enter comes out of turn, so the cursor only goes to the typed cell.',
                actions: ['pointAtChoice', 'refuseEarlyShot'],
              },
            ],
            point: {
              description: 'A second click comes out of turn, and the player is told.',
              guard: 'isOnCursor',
              actions: 'refuseEarlyShot',
            },
            line: {
              description: 'A question can be asked out of turn.',
              guard: 'isQuestion',
              actions: 'ask',
            },
            endOfInput: { description: 'The end of the input matters only once a move is due.' },
          },
        },
        Aiming: {
          description: 'A cell is wanted. If it is refused, there is a new prompt.',
          invoke: { src: 'keyboard', input: { wants: 'answer' } },
          on: {
            space: [
              {
                description:
                  'Space was meant for the game that this one has broken into, and fires nothing.',
                guard: 'mayBeForOldGame',
                actions: 'refuseBlindShot',
              },
              {
                description: 'Space fires at the cursor.',
                guard: 'hasTypedNothing',
                actions: 'shoot',
                target: 'Waiting',
              },
            ],
            enter: [
              {
                description:
                  'Enter was meant for the game that this one has broken into, and fires nothing.',
                guard: 'mayBeForOldGame',
                actions: 'refuseBlindShot',
              },
              {
                description:
                  'Enter follows words that were meant as chat, and the player is told how.',
                guard: 'hasTypedWords',
                actions: ['refuseWords', 'clearTyping'],
              },
              {
                description: 'Enter fires at the typed cell, or else at the cursor.',
                actions: 'shoot',
                target: 'Waiting',
              },
            ],
            point: {
              description: 'A second click on a cell fires at it.',
              guard: 'isOnCursor',
              actions: 'shoot',
              target: 'Waiting',
            },
            backspace: {
              description: 'With nothing typed, Backspace takes a cell of a salvo back.',
              guard: and(['isSalvo', 'hasTypedNothing']),
              actions: 'takeBack',
              target: 'Waiting',
            },
            line: [
              {
                description: 'The line `undo` takes a cell of a salvo back.',
                guard: and(['isSalvo', 'saysUndo']),
                actions: 'takeBack',
                target: 'Waiting',
              },
              {
                description:
                  'The line `resign` or `quit` ends the game, so no more is read for it.',
                guard: 'saysGoodbye',
                actions: 'ask',
                target: '#input.Off',
              },
              {
                description:
                  'After a word such as `back`, the next line is not meant for this game.',
                guard: 'mayLeaveGame',
                actions: 'ask',
                target: '#input.Pausing',
              },
              {
                description: 'A question costs no turn, and the next line is read.',
                guard: 'isQuestion',
                actions: 'ask',
                target: 'Aiming',
                reenter: true,
              },
              {
                description: 'Any other line names the cell to fire at.',
                actions: 'shoot',
                target: 'Waiting',
              },
            ],
          },
        },
        PlacingShip: {
          description: "The mini game's one ship is wanted.",
          invoke: { src: 'keyboard', input: { wants: 'answer' } },
          initial: 'ChoosingStart',
          on: {
            line: [
              {
                description: 'The line `resign` or `quit` ends the game before the ship is placed.',
                guard: 'saysGoodbye',
                actions: 'ask',
                target: '#input.Off',
              },
              {
                description: 'A question is answered, and the next line is read.',
                guard: 'isQuestion',
                actions: 'ask',
                target: 'PlacingShip',
                reenter: true,
              },
              {
                description: 'A line with three cells in a row is the ship.',
                guard: 'isShip',
                actions: ['placeTypedShip', 'resetCursor'],
                target: 'Waiting',
              },
              {
                description: 'A line that is no ship is refused, and the next is read.',
                actions: 'refuseShip',
                target: 'PlacingShip',
                reenter: true,
              },
            ],
          },
          states: {
            ChoosingStart: {
              description: 'The cursor picks one end of the ship.',
              entry: { type: 'noteTurning', params: false },
              on: {
                space: {
                  description: 'Space starts the ship at the cursor.',
                  actions: 'resetHeading',
                  target: 'Rotating',
                },
                point: {
                  description: 'A second click on a cell starts the ship there.',
                  guard: 'isOnCursor',
                  actions: 'resetHeading',
                  target: 'Rotating',
                },
              },
            },
            Rotating: {
              description:
                'The ship turns round its start, skipping the directions that leave the grid.',
              tags: 'turning',
              entry: { type: 'noteTurning', params: true },
              on: {
                arrow: {
                  description: 'Right turns the ship clockwise, and Left the other way.',
                  actions: 'turnShip',
                },
                escape: {
                  description: 'Escape goes back to picking the start.',
                  target: 'ChoosingStart',
                },
                space: {
                  description: 'Space confirms the ship.',
                  actions: ['placeTurnedShip', 'resetCursor'],
                  target: '#input.InGame.Waiting',
                },
                point: [
                  {
                    description: 'A click on the ship confirms it.',
                    guard: 'isOnTurnedShip',
                    actions: ['placeTurnedShip', 'resetCursor'],
                    target: '#input.InGame.Waiting',
                  },
                  {
                    description: 'A click where the ship could lie turns it that way.',
                    guard: 'isOnOtherShip',
                    actions: 'turnThere',
                  },
                  {
                    description: 'A click anywhere else picks another start.',
                    actions: 'pointCursor',
                    target: 'ChoosingStart',
                  },
                ],
              },
            },
          },
        },
      },
    },
    Spectating: {
      description: 'No line can be a move, so each is taken as it comes.',
      invoke: { src: 'keyboard', input: { wants: 'answer' } },
      on: {
        line: [
          {
            description: 'After a word such as `back`, the next line is not meant for this game.',
            guard: 'mayLeaveGame',
            actions: 'ask',
            target: 'Pausing',
          },
          {
            description: 'A question is answered.',
            guard: 'isQuestion',
            actions: 'ask',
            target: 'Spectating',
            reenter: true,
          },
          { description: 'Any other line is passed over.', target: 'Spectating', reenter: true },
        ],
      },
    },
    Pausing: {
      description: 'No line is read while the player may be about to leave this game.',
      after: { pauseTime: { description: 'That came to nothing.', target: 'Deciding' } },
    },
    Chatting: {
      description: 'The keys are for a chat message, while the game goes on or even ends.',
      tags: 'chatting',
      invoke: { src: 'keyboard', input: { wants: 'message' } },
      on: {
        prompt: {
          description: 'A new prompt waits until the message is done.',
          actions: 'takePrompt',
        },
        character: { description: 'A character is added to the message.', actions: 'write' },
        paste: { description: 'Pasted text is added to the message.', actions: 'write' },
        space: { description: 'A space is added to the message.', actions: 'write' },
        backspace: {
          description: "Backspace erases the message's last character.",
          actions: 'eraseDraft',
        },
        enter: [
          {
            description: 'A word after a slash is a command, as in `/resign`.',
            guard: 'isCommand',
            actions: 'command',
            target: 'Deciding',
          },
          { description: 'Enter sends the message.', actions: 'say', target: 'Deciding' },
        ],
        escape: { description: 'Escape drops the message.', target: 'Deciding' },
        confirm: {
          description: 'The message waits while the player is asked whether to resign.',
          target: 'Confirming',
        },
        closeChat: {
          description: 'Nobody is left to hear the message, so it is dropped.',
          target: 'Deciding',
        },
      },
    },
    Confirming: {
      description: 'The player is asked whether to resign, while the game goes on.',
      tags: 'confirming',
      invoke: { src: 'keyboard', input: { wants: 'message' } },
      on: {
        prompt: [
          {
            description: 'The game is over, so the question lapses.',
            guard: 'isReleased',
            actions: 'takePrompt',
            target: 'Deciding',
          },
          { description: 'Any other prompt waits for the answer.', actions: 'takePrompt' },
        ],
        character: [
          {
            description: 'R resigns.',
            guard: 'asksToResign',
            actions: 'resign',
            target: 'Deciding',
          },
          { description: 'Any other character plays on.', target: 'PlayingOn' },
        ],
        '*': { description: 'Any other key plays on.', target: 'PlayingOn' },
      },
    },
    ChoosingWay: {
      description: 'The player chooses to carry on, to resign or to leave, while the game goes on.',
      tags: 'choosingWay',
      invoke: { src: 'keyboard', input: { wants: 'message' } },
      on: {
        prompt: [
          {
            description: 'The game is over, so the list closes.',
            guard: 'isReleased',
            actions: 'takePrompt',
            target: 'Deciding',
          },
          { description: 'Any other prompt waits for the choice.', actions: 'takePrompt' },
        ],
        arrow: { description: 'Up and Down select another way.', actions: 'selectWay' },
        tab: { description: 'Tab selects the next way.', actions: 'selectWay' },
        enter: { description: 'Enter takes that way.', actions: 'takeWay', target: 'Deciding' },
        space: { description: 'So does Space.', actions: 'takeWay', target: 'Deciding' },
        button: { description: 'A click takes a way.', actions: 'takeWay', target: 'Deciding' },
        escape: { description: 'Escape carries on.', target: 'Deciding' },
        character: {
          description: 'Whoever types a cell or a message carries on, and loses no letter.',
          actions: 'pressAgain',
          target: 'Deciding',
        },
      },
    },
    PlayingOn: {
      description: 'The player does not resign.',
      always: [
        { description: 'A message was being typed.', guard: 'hasDraft', target: 'Chatting' },
        { description: 'The keys are for the game again.', target: 'Deciding' },
      ],
    },
    Hesitating: {
      description: 'A letter has been typed that may be a key. What follows it tells what it is.',
      invoke: { src: 'keyboard', input: { wants: 'message' } },
      on: {
        prompt: {
          description: 'After `t`, a new turn waits for what follows.',
          guard: and(['isDraftT', not('isReleased')]),
          actions: 'takePrompt',
        },
        character: {
          description: 'A second letter makes it a message.',
          actions: 'write',
          target: 'Chatting',
        },
        space: { description: 'A space makes it a message.', actions: 'write', target: 'Chatting' },
        paste: {
          description: 'Pasted text makes it a message.',
          actions: 'write',
          target: 'Chatting',
        },
        enter: { description: 'Enter says that it is a key.', target: 'Pressed' },
        '*': { description: 'Any other key takes it back.', target: 'Deciding' },
      },
      after: { letterTime: { description: 'Nothing follows, so it is a key.', target: 'Pressed' } },
    },
    Pressed: {
      description: 'That letter was meant as a key.',
      always: [
        {
          description: 'It picks an offer.',
          guard: 'namesOffer',
          actions: 'choose',
          target: 'Off',
        },
        {
          description: '`t` opens the chat line.',
          guard: 'isDraftT',
          actions: 'clearDraft',
          target: 'Chatting',
        },
        {
          description: 'What it stands for is not on offer, so it starts a message.',
          target: 'Chatting',
        },
      ],
    },
    Choosing: {
      description: 'The player picks a rematch, the review, the menu or the lounge, or leaves.',
      invoke: { src: 'keyboard', input: { wants: 'answer' } },
      on: {
        character: [
          {
            description: 'Where people chat, a letter may be a key or the start of a word.',
            guard: and(['expectsWords', 'mayBeKey']),
            actions: ['clearDraft', 'write'],
            target: 'Hesitating',
          },
          {
            description: 'Any other character starts a message there.',
            guard: 'expectsWords',
            actions: ['clearDraft', 'write'],
            target: 'Chatting',
          },
          {
            description: 'A key picks an offer.',
            guard: 'namesOffer',
            actions: 'choose',
            target: 'Off',
          },
        ],
        paste: {
          description: 'Pasted text starts a message.',
          guard: 'expectsWords',
          actions: ['clearDraft', 'write'],
          target: 'Chatting',
        },
        command: {
          description: 'Where people chat, a slash and a letter start a command.',
          guard: 'expectsWords',
          actions: ['clearDraft', 'write'],
          target: 'Chatting',
        },
        line: [
          {
            description: 'A line is chat, or a word such as `help` or `back`. The next is read.',
            guard: 'isBesideOffers',
            actions: 'ask',
            target: 'Choosing',
            reenter: true,
          },
          {
            description: 'A line picks an offer, or the player is asked again.',
            actions: 'choose',
            target: 'Off',
          },
        ],
        escape: {
          description: 'Escape leads back to the lounge or the menu, and never quits.',
          guard: 'namesOffer',
          actions: 'choose',
          target: 'Off',
        },
        endOfInput: {
          description: 'With no more input, the player has left.',
          actions: 'quit',
          target: 'Off',
        },
      },
    },
  },
});
