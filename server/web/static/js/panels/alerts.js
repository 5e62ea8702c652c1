// A sound and a notification when the player's turn comes. Each is off until asked for.

import { titleOf } from '../catalog.js';
import { html } from '../dom.js';
import { load, save } from '../net/storage.js';
import { checkbox, problemLine } from '../widgets.js';

/** @import { Table } from '../types.js' */

const KEY = 'dicehall.alerts';
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} kind */
const wanted = (kind) => load('localStorage', KEY).includes(kind);

/** Browsers let a page make sound only if it has prepared to during a tap or a key press. */
function wakeAudio() {
  if (!wanted('sound')) return;
  audio ??= new AudioContext();
  audio.resume();
}
for (const gesture of ['click', 'keydown']) addEventListener(gesture, wakeAudio);

function chime() {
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

/**
 * @param {string} text
 * @param {string} hash Where a click on it leads. A later one for the same place replaces it.
 * @returns {boolean} Whether the browser would show it. Those of phones mostly will not.
 */
function notify(text, hash) {
  try {
    const notification = new Notification(text, { tag: hash, icon: 'favicon.svg' });
    notification.onclick = () => {
      window.focus();
      location.assign(hash);
      notification.close();
    };
    return Notification.permission === 'granted';
  } catch {
    return false;
  }
}

/**
 * @param {Table} table
 * @param {boolean} onScreen
 */
export function alertToTurn({ table, game }, onScreen) {
  if (wanted('sound')) chime();
  if (wanted('notification') && !(onScreen && document.hasFocus()))
    notify(`Your turn at ${titleOf(game)}`, `#/table/${table}`);
}

/** Each gives a sample as it is switched on. */
export function alertSwitches() {
  const problem = problemLine();

  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target: box }) {
    problem.clear();
    if (box.name === 'notification' && box.checked) {
      await window.Notification?.requestPermission();
      box.checked = notify('Dicehall will tell you when it is your turn', '#/');
      if (!box.checked)
        problem.show({ message: 'this browser does not let the page show notifications' });
    }
    const others = load('localStorage', KEY).filter((kind) => kind !== box.name);
    save('localStorage', KEY, box.checked ? [...others, box.name] : others);
    wakeAudio();
    if (box.name === 'sound' && box.checked) chime();
  }

  return html(
    'div',
    { class: 'choices alerts', onchange },
    checkbox('sound', 'Play a sound', 'When a turn of yours comes.', wanted('sound')),
    checkbox(
      'notification',
      'Show a notification',
      'When you are looking elsewhere. Keep a tab open.',
      wanted('notification'),
    ),
    problem.element,
  );
}
