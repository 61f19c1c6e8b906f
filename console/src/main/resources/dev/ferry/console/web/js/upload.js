// Takes a file, checks it, and sends it only when asked to.
import { feedPath, get, post } from './api.js';
import { fill, h } from './dom.js';
import { number } from './format.js';
import { faults, lines } from './report.js';
import { verdict } from './verdict.js';
import { runLink, takesFiles } from './widgets.js';

let handedOver = [];

/** Keeps files that were dropped on another page for the next panel. */
export const handOver = (files) => (handedOver = files);

/** `feed` gives the feed as it is now; `preset` may hold `run` and `supersedes`. */
export function uploadPanel(feed, preset, signal) {
  const result = h('div.stack', { 'aria-live': 'polite', id: 'upload-result' });
  const input = h('input', { type: 'file', hidden: true, onchange: () => choose([...input.files]) });
  let turn = 0;

  function choose(files) {
    if (files.length === 0) return;
    input.value = '';
    turn++;
    if (files.length > 1) fail('Drop one file. For a run of several, or one with a manifest, put them in a zip.');
    else if (files[0].size > feed().maxBytes) fail(`The file is larger than the feed’s capacity.maxBytes, ${number(feed().maxBytes)}.`);
    else transfer('Checking', 'check', files[0], {}, (report) => showCheck(files[0], report));
  }

  /** The answer is dropped if another file has been chosen meanwhile. */
  async function transfer(doing, action, file, params, onReport) {
    const mine = ++turn;
    const bar = h('progress', { 'aria-label': doing });
    const onProgress = (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute('value'));
    fill(result, h('div.card.padded.row.wraps', `${doing} ${file.name}…`, bar));
    try {
      const report = await post(`${feedPath(feed().name)}/${action}`, { name: file.name, ...params }, file, onProgress);
      if (mine === turn && !signal.aborted) await onReport(report);
    } catch (error) {
      if (mine === turn) fail(error.message);
    }
  }

  function showCheck(file, report) {
    const valid = report.status === 'valid';
    const send = (params) => transfer('Sending', 'runs', file, { ...params, wait: 10 }, showRun);
    const download = h('button', { onclick: () => saveFaults(feed().name, file).catch((error) => fail(error.message)) }, 'Download for the supplier');
    fill(result,
      h('p.wraps', h('span.strong', file.name), h('span.muted', ' was checked, not sent.')),
      verdict(report, [], !valid && download), faults(report), lines('Notes', report.notes),
      sendForm(valid, feed(), preset, send));
    if (valid) result.querySelector('button.primary').focus();
  }

  const fail = (message) => fill(result, h('p.card.verdict.rejected.padded.wraps', message));

  const zone = h('div.drop.row',
    h('span.wraps', preset.supersedes ? `Drop the correction of run ${preset.supersedes} here` : preset.run ? `Drop the fix for run ${preset.run} here` : 'Drop a file here',
      h('span.muted', ' to check it. Nothing is sent until you say so.')),
    h('button', { onclick: () => input.click() }, 'Choose a file'), input);
  choose(handedOver.splice(0));
  return h('div.stack', takesFiles(zone, choose), result);
}

function sendForm(valid, feed, preset, send) {
  const field = (label, name, placeholder) => h('label', label, h('input', { name, value: preset[name], placeholder, maxlength: 200 }));
  function onsubmit(event) {
    event.preventDefault();
    send(Object.fromEntries(new FormData(event.target)));
  }
  return h('form.card.padded.row.send', { onsubmit },
    field('Run ID', 'run', 'from the file'),
    preset.supersedes && [field('Corrects run', 'supersedes'), field('Reason', 'reason')],
    valid && feed.mode === 'replace' && h('label', h('input', { type: 'checkbox', name: 'allowShrink', value: 'true' }), 'Allow far fewer rows than now'),
    h(valid ? 'button.primary' : 'button', { id: 'send' }, valid ? `Send to ${feed.name}` : 'Send anyway, to record the rejection'));
}

async function showRun({ feed, run, attempt, status }) {
  const listed = status === 'open' ? [] : await get('api/runs', { feed, run }).catch(() => []);
  location.hash = runLink(listed.find((report) => report.attempt === attempt) ?? { feed, run });
}

async function saveFaults(feed, file) {
  const csv = await post(`${feedPath(feed)}/check`, { name: file.name, format: 'csv' }, file);
  h('a', { href: URL.createObjectURL(csv), download: `${file.name.replace(/\.\w+$/, '')}-errors.csv` }).click();
}
