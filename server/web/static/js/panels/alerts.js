// A vibration, a sound and a notification when the player's turn comes.

import { titleOf } from '../catalog.js';
import { html } from '../dom.js';
import { load, save } from '../net/storage.js';
import { hasCompany } from '../table/frames.js';
import { checkbox, problemLine } from '../widgets.js';

/** @import { Table } from '../types.js' */

/** Lists the kinds that differ from the default, by which only vibration is on. */
const KEY = 'dicehall.alerts';
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;
const BUZZ_MS = [120, 80, 120];
const WORKER = 'notifier.js';

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} kind */
const wanted = (kind) => load('localStorage', KEY).includes(kind) !== (kind === 'vibration');

/**
 * Browsers let a page make sound only if it has prepared to during a tap or a key press, and they
 * suspend it when the screen locks.
 */
function wakeAudio() {
  if (!wanted('sound')) return;
  if (navigator.userActivation?.hasBeenActive !== false) audio ??= new AudioContext();
  audio?.resume();
}
for (const occasion of ['click', 'keydown', 'visibilitychange'])
  document.addEventListener(occasion, wakeAudio);

function chime() {
  wakeAudio();
  if (!audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, NOTE_SECONDS / 2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}

/** Browsers refuse a page that has not been tapped. */
const buzz = () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(BUZZ_MS);

/** The page's policy lets a script's address through only by this. */
const trusted = /** @type {any} */ (window).trustedTypes?.createPolicy('notifier', {
  createScriptURL: () => WORKER,
});
navigator.serviceWorker?.addEventListener('message', ({ data }) => location.assign(data));
navigator.serviceWorker?.startMessages();

/**
 * @param {string} text
 * @param {string} hash Where a tap on it leads. A later one for the same place replaces it, aloud.
 * @returns {Promise<boolean>} Whether the browser would show it.
 */
async function notify(text, hash) {
  try {
    await navigator.serviceWorker.register(trusted?.createScriptURL(WORKER) ?? WORKER);
    const options = { tag: hash, renotify: true, icon: 'icon.png' };
    await (await navigator.serviceWorker.ready).showNotification(text, options);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Table} table
 * @param {boolean} onScreen
 */
export function alertToTurn(table, onScreen) {
  if (wanted('vibration') && hasCompany(table)) buzz();
  if (wanted('sound')) chime();
  if (wanted('notification') && !(onScreen && document.hasFocus()))
    notify(`Your turn at ${titleOf(table.game)}`, `#/table/${table.table}`);
}

/** Each gives a sample as it is switched on. */
export function alertSwitches() {
  const problem = problemLine();

  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target: box }) {
    problem.clear();
    if (box.name === 'notification' && box.checked) {
      await window.Notification?.requestPermission();
      box.checked = await notify('Dicehall will tell you when it is your turn', '#/');
      const message = isSecureContext
        ? 'this browser does not let the page show notifications. On an iPhone, first add the page to the home screen'
        : 'browsers show notifications only for a page on HTTPS';
      if (!box.checked) problem.show({ message });
    }
    const others = load('localStorage', KEY).filter((kind) => kind !== box.name);
    const differs = box.checked !== (box.name === 'vibration');
    save('localStorage', KEY, differs ? [...others, box.name] : others);
    if (box.name === 'sound' && box.checked) chime();
    if (box.name === 'vibration' && box.checked) buzz();
  }

  return html(
    'div',
    { class: 'choices alerts', onchange },
    checkbox('sound', 'Play a sound', 'When a turn of yours comes.', wanted('sound')),
    'vibrate' in navigator &&
      checkbox('vibration', 'Vibrate', 'Unless you play only the house.', wanted('vibration')),
    checkbox(
      'notification',
      'Show a notification',
      'When you are looking elsewhere. Keep a tab open.',
      wanted('notification'),
    ),
    problem.element,
  );
}

export const alertPanel = () =>
  html('details', { class: 'alert-me' }, html('summary', {}, 'Alert me'), alertSwitches());
