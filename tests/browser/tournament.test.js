// Tournaments, as a class on phones meets them.

import assert from 'node:assert/strict';

import {
  absent,
  ask,
  assertAccessible,
  follow,
  hallTest,
  headline,
  PHONE,
  playPig,
  press,
  pressAndAgree,
  sees,
  signUp,
} from './hall.js';

const MARKUP = '<img src=x>';

async function enterBy(hall, name, link) {
  const page = await hall.arrive(name, link, PHONE);
  await press(page, 'Enter');
  await sees(page, 'You are in.');
  return page;
}

/** Each row's rank, name, points and record. */
function tableOn(page) {
  return page
    .locator('.standings tbody tr')
    .evaluateAll((rows) =>
      rows.map(({ cells }) =>
        [cells[0], cells[1].querySelector('bdi'), cells[2], cells[3]].map(
          (cell) => cell.textContent,
        ),
      ),
    );
}

hallTest('a class enters by the link, and all see the same final table', async (hall) => {
  const teacher = await hall.arrive('Teacher', '/', PHONE);
  await follow(teacher, 'Hold a tournament');
  const name = teacher.getByLabel('Name of the tournament');
  await name.fill('x'.repeat(61));
  await teacher.locator('[name=game]').selectOption('Chuck-a-Luck');
  await press(teacher, 'Open for entries');
  await teacher
    .locator('.field', { hasText: 'Rounds is needed' })
    .getByRole('spinbutton')
    .waitFor();
  await teacher.locator('[name=game]').selectOption('Pig');
  await press(teacher, 'Open for entries');
  await teacher.locator('.field', { has: name }).getByText('is too long').waitFor();
  await assertAccessible(teacher);
  await name.fill(`Cup ${MARKUP}`);
  await teacher.getByLabel('Games per pair').selectOption('1');
  await teacher.getByRole('spinbutton').first().fill('20');
  // The form offers no time that a test could wait for.
  await teacher.locator('[name=wait_seconds] :checked').evaluate((option) => (option.value = '5'));
  await press(teacher, 'Open for entries');
  const link = await teacher.getByLabel('Invite link').inputValue();
  const code = link.split('/').at(-1);

  const ada = await enterBy(hall, 'Ada', link);
  const bob = await enterBy(hall, MARKUP, `/#/table/${code}`);
  const cy = await enterBy(hall, 'Cy', link);
  await sees(teacher, 'Open for entries, 3 so far');
  await assertAccessible(teacher);
  await pressAndAgree(cy, 'Withdraw');
  await sees(cy, 'You have withdrawn.');
  const dee = await enterBy(hall, 'Dee', link);
  await dee.goto('about:blank');
  await press(teacher, 'Start');

  await sees(cy, /of 3 games done/);
  const playUntilTheEnd = async (page) => {
    await page.locator('[data-status=playing]').waitFor();
    await playPig(page);
  };
  // Skips the pauses in which a player reads the page.
  const hurry = (page) =>
    page.waitForFunction(() => {
      document
        .querySelector('.tournament [role=status] .primary, [data-status=over] .ending .primary')
        ?.click();
      return document.querySelector('.result-line p');
    });
  await Promise.all([ada, bob].flatMap((page) => [playUntilTheEnd(page), hurry(page)]));

  const { standings } = await (await fetch(`${hall.server.url}/v1/tournaments/${code}`)).json();
  const expected = standings.map((row) =>
    [row.rank, row.name, row.points, `${row.won}-${row.drawn}-${row.lost}`].map(String),
  );
  assert.deepEqual(
    expected.map((row) => row[2]),
    ['2', '1', '0'],
  );
  await dee.goto(link);
  for (const page of [teacher, ada, bob, cy, dee]) {
    await headline(page, 'Final standings');
    await sees(page, `${standings[0].name} wins, with 2 points.`);
    assert.deepEqual(await tableOn(page), expected);
    await absent(page.locator('main img'));
  }
  await dee.getByRole('row', { name: /^3 Dee you missed 2 games/ }).waitFor();
  await dee.getByText('Cross-table').click();
  await dee
    .getByRole('group', { name: 'Cross-table' })
    .getByRole('row', { name: '3 Dee 0 0' })
    .waitFor();
  await assertAccessible(dee);
  await press(dee, 'Ada');
  await sees(dee, 'Won against Dee');
  await follow(dee, 'Replay');
  await sees(dee, `of the tournament Cup ${MARKUP}`);
});

hallTest('players are taken to their games and back, and whoever leaves loses', async (hall) => {
  const ada = await hall.arrive('Ada', '/', PHONE);
  const { table } = await ask(ada, { type: 'create_tournament', name: 'Duel', game: 'pig' });
  await ada.reload();
  await follow(ada, `Open ${table}`);
  await press(ada, 'Enter');
  const bob = await enterBy(hall, 'Bob', ada.url());
  await hall.server.crash();
  await sees(ada, 'Offline');
  await hall.server.start();
  await ada.locator('#link:empty').waitFor({ state: 'attached' });
  await follow(bob, 'Dicehall');
  await press(ada, 'Start');

  await headline(ada, 'Waiting for Bob');
  await ada
    .getByRole('timer')
    .getByText(/^0:\d\d$/)
    .waitFor();
  await absent(ada.getByRole('button', { name: /start/i }));
  const eve = await signUp(await hall.newPage(PHONE), 'Eve', `/#/tournament/${table}`);
  await sees(eve, 'too late to enter');
  await absent(eve.getByRole('button', { name: 'Enter' }));

  await bob.goto('/#/leaderboard');
  await bob.reload();
  await sees(
    bob,
    /Duel: your game against Ada is ready\. Declining or not coming forfeits it\. 0:\d\d/,
  );
  await absent(bob.getByRole('button', { name: 'Later' }));
  await follow(bob, 'Take your seat');
  await bob.locator('[data-status=playing]').waitFor();
  assert.match(await pressAndAgree(bob, 'Leave table'), /Leaving loses this game/);
  await sees(ada, 'Bob leaves, and so loses.');
  await press(ada, 'Stay here');
  await absent(ada.getByRole('button', { name: 'Rematch' }));
  await follow(bob, 'Dicehall');
  await press(ada, 'To your next game');

  await headline(ada, 'Waiting for Bob');
  assert.match(await pressAndAgree(bob, 'Decline'), /forfeits/);
  await sees(ada, 'Bob gives the game up, and so loses.');
  await headline(ada, 'You win!');
  await sees(ada, 'Ada wins, with 2 points.');
  await ada.goBack();
  await headline(ada, 'What shall we play?');
  hall.forgiveFailedConnections();
});

hallTest('the organiser removes an entrant, and calls it off', async (hall) => {
  const teacher = await hall.arrive('Teacher', '/', PHONE);
  const { table } = await ask(teacher, { type: 'create_tournament', name: 'Cup' });
  await teacher.getByLabel('Have a code?').fill(table.toLowerCase());
  await press(teacher, 'Join');
  const ada = await enterBy(hall, 'Ada', `/#/tournament/${table}`);
  await pressAndAgree(teacher, 'Remove Ada');
  await sees(ada, 'The organiser has removed you.');
  await ada.reload();
  await press(ada, 'Enter');
  await sees(ada, 'The organiser has removed you from this tournament.');
  await pressAndAgree(teacher, 'Call off');
  await sees(ada, 'This tournament was called off.');
});

hallTest('byes are marked, and a removed entrant has missed nothing', async (hall) => {
  const teacher = await hall.arrive('Teacher', '/', PHONE);
  const terms = { name: 'Cup', game: 'pig', system: 'swiss', rounds: 1, games_per_pair: 1 };
  const { table } = await ask(teacher, { type: 'create_tournament', ...terms });
  for (const name of ['Ada', 'Bob', 'Cy'])
    await ask(await hall.arrive(name), { type: 'enter', table });
  await ask(teacher, { type: 'start', table });
  await teacher.goto(`/#/tournament/${table}`);
  await teacher.getByRole('row', { name: /1 bye 1 1-0-0/ }).waitFor();
  const last = teacher.locator('.standings tbody tr').last();
  const name = await last.getByRole('button').textContent();
  await press(teacher, name);
  await pressAndAgree(teacher, 'Remove from the tournament');
  await teacher
    .getByRole('row', { name: new RegExp(`${name} removed by the organiser 0 0-0-1`) })
    .waitFor();
  await press(teacher, name);
  await teacher.getByRole('dialog').getByText('Lost against').waitFor();
  assert.doesNotMatch(await teacher.locator('main').textContent(), /missed|given up/);
});
