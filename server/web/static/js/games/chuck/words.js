// What the mat says of the last roll and of the player's purse.

/** @param {number} count */
export const credits = (count) =>
  `${count.toLocaleString('en')} ${count === 1 ? 'credit' : 'credits'}`;

/**
 * At a table of the first rules, `last` outlasts the rounds that a seat sits out.
 * @param {Wire.ChuckGambler | null} own
 * @param {number[] | null} dice
 */
export const latestRound = (own, dice) =>
  own?.last && String(own.last.dice) === String(dice) ? own.last : null;

/**
 * @param {Wire.ChuckGambler | null} own
 * @param {number[] | null} dice
 */
export function outcomeOf(own, dice) {
  if (!dice) return 'Each bet costs one credit.';
  const total = `Total ${dice.reduce((sum, face) => sum + face)}.`;
  const last = latestRound(own, dice);
  if (!last) return own?.sitting_out ? `${total} You sat out.` : total;
  const { result, net, winning_bets: paid = [] } = last;
  if (result === 'no_bets') return `${total} You had no bets.`;
  const lead = net === undefined ? '' : `Net\u00a0${net < 0 ? '−' : '+'}${Math.abs(net)}. `;
  const won = paid.length > 0 ? `Won: ${paid.join(', ')}.` : 'A bet won.';
  return `${lead}${total} ${result === 'won' ? won : 'No bet won.'}`;
}

/**
 * For a player with more bets than credits.
 * @param {Wire.ChuckGambler} own
 * @param {boolean} topUp
 */
export function shortfallOf(own, topUp) {
  if (own.credits === 0)
    return `You have no credits: ${topUp ? 'add some' : 'clear your bets to roll'}.`;
  const excess = own.bets.length - own.credits;
  return `More bets than credits: take ${excess > 1 ? excess : 'one'} back.`;
}

/** @param {Wire.ChuckGambler} own */
export function purseOf(own) {
  const purse = `Credits: ${own.credits.toLocaleString('en')} · Bets: ${own.bets.length}`;
  return own.too_late ? `${purse} · Too late to win` : purse;
}
