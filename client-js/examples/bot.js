// Plays a game of Pig against the house, and checks every roll: node bot.js [ADDRESS]
import { argv } from 'node:process';
import { connect } from 'dicehall';
import { fileStorage } from 'dicehall/files';

const options = { name: 'Pig bot', bot: true, storage: fileStorage('dicehall-state') };
const hall = await connect(argv[2] ?? 'http://127.0.0.1:7070', options);
const table = await hall.create({ game: 'pig', bots: ['hold20'] });
console.log(`Watch it at ${hall.url}/#/watch/${table.id}`);
const { scores } = await table.play(({ state, options }, { seat }) =>
  state.pot < 20 && state.scores[seat] + state.pot < options.target ? 'roll' : 'hold',
);
console.log(scores?.join(' to '), table.findings.verdict.line);
hall.close();
