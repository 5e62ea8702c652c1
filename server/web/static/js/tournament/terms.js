// What a tournament is, and what came of it.

import { games, titleOf } from '../catalog.js';
import { html } from '../dom.js';
import { lengthOf } from '../panels/clock.js';
import { optionSentences, rulesList } from '../panels/rules.js';
import { counted, nameList, panel } from '../widgets.js';
import { namesIn, pointsIn } from './words.js';

/** @param {Wire.Tournament} tournament */
export function summaryOf({ game, system, organiser }) {
  const kind = system === 'swiss' ? 'Swiss' : 'round-robin';
  return [
    `A ${kind} tournament of ${titleOf(game)}, held by `,
    html('bdi', {}, organiser.name),
    '.',
  ];
}

/** For one that is over. @param {Wire.Tournament} tournament */
export function resultOf(tournament) {
  const { reason, standings } = tournament;
  if (reason === 'abandoned') return ['It was never started, and so has been called off.'];
  if (reason !== 'finished') return ['This tournament was called off.'];
  if (standings[0].points === 0) return ['It is over, and nobody scored.'];
  const names = namesIn(tournament);
  const best = standings.filter(({ rank }) => rank === 1);
  const winners = nameList(best.map(({ player }) => names.get(player) ?? ''));
  return [
    ...winners,
    ` ${best.length > 1 ? 'share first place' : 'wins'}, with ${pointsIn(best[0].points)}.`,
  ];
}

/** @param {Wire.Tournament} tournament */
function sentencesOf(tournament) {
  const {
    system,
    rounds,
    games_per_pair: perPair,
    turn_seconds: turn,
    wait_seconds: wait,
  } = tournament;
  const swiss = `You play ${rounds ? `up to ${counted(rounds, 'round')}` : 'a few rounds'}, each against someone near you in points.`;
  return [
    system === 'swiss' ? swiss : 'Everyone meets everyone.',
    `Each pair plays ${counted(perPair, 'game')}${perPair > 1 ? ', changing seats' : ''}.`,
    turn > 0
      ? `You have ${lengthOf(turn)} to act. Three timeouts in a row lose the game.`
      : 'There is no clock.',
    wait > 0 ? `You have ${lengthOf(wait)} to come to each game, or you lose it.` : '',
    'Leaving or declining a game loses it. No game is rated.',
    tournament.starts_with
      ? `It starts by itself once ${tournament.starts_with} have entered.`
      : '',
  ].filter(Boolean);
}

/** @param {Wire.Tournament} tournament */
export function termsPanel(tournament) {
  const game = games.get(tournament.game);
  const rules = game && [...game.rules, ...optionSentences(game, tournament.options)];
  return panel(
    'The terms',
    'listing',
    rulesList(sentencesOf(tournament)),
    !!rules &&
      html('details', {}, html('summary', {}, `The rules of ${game.title}`), rulesList(rules)),
  );
}
