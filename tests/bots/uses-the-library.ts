// Must type-check against the installed package, with its mistakes.
import { connect, Refusal, type Change, type Storage, type Table } from 'dicehall';
import { fileStorage } from 'dicehall/files';
import type { Outcome, PigState } from 'dicehall/wire';

const storages: Storage[] = [fileStorage('state'), localStorage];
const hall = await connect('https://dice.example.org', { jwt: async () => 'a.b.c', storage: storages[0] });
const table: Table = await hall.create({ game: 'mine', bots: ['random'], options: { sides: 8 } });
table.on('change', ({ view, verdict }: Change) => console.log(view.seats[0]?.name.length, verdict?.mark));
hall.on('online', (welcome) => console.log(welcome.tables.join()));
const outcome: Outcome = await table.play(({ state }, turn) => ((state as PigState).pot < 20 ? turn.actions[0] : { action: 'hold' }));
console.log(outcome.winners.length, table.findings.verdict.line.length);
await table.act('roll').catch((why) => why instanceof Refusal && why.code.length);

// @ts-expect-error A table needs a game.
await hall.create({ bots: ['random'] });
// @ts-expect-error There is no such event.
table.on('chnage', () => {});
// @ts-expect-error A seat may be free.
console.log(table.view.seats[0].name);
// @ts-expect-error A move is not a number.
await table.play(() => 6);
