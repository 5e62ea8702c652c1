// A tournament's results as files. A link cannot carry the player's token, so the page fetches them.

import { html } from '../dom.js';
import { fetchAsPlayer } from '../net/http.js';
import { button, panel, problemLine } from '../widgets.js';

/** The browser reads the file some time after the click. */
const KEPT_MS = 60_000;

/** @param {string} id */
export function downloadsPanel(id) {
  const problem = problemLine();

  /** @param {string} file */
  async function download(file) {
    const response = await fetchAsPlayer(`tournaments/${id}/${file}`, 'the file');
    const href = URL.createObjectURL(await response.blob());
    html('a', { href, download: `${id}-${file}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  }

  /** @type {(file: string, label: string) => Element} */
  const offer = (file, label) =>
    button(label, () => {
      problem.clear();
      download(file).catch(problem.show);
    });
  const buttons = [offer('standings.csv', 'Standings (CSV)'), offer('games.csv', 'Games (CSV)')];
  return panel(
    'For a spreadsheet',
    'listing',
    html('div', { class: 'row wrap' }, ...buttons),
    problem.element,
  );
}
