// What more than one page shows.
import { query } from './api.js';
import { h, table } from './dom.js';
import { count, moment, number, when } from './format.js';

export const feedLink = (name, params = {}) => `#/feed?${query({ name, ...params })}`;

export const runsLink = (params) => `#/runs?${query(params)}`;

/** An open report changes, so its link follows the run. */
export const runLink = ({ feed, run, id, status }) =>
  `#/run?${query({ feed, run, id: status !== 'open' && id })}`;

export const badge = (status) => h(`span.badge.${status}`, status === 'failed' ? 'alert' : status);

export const isMissed = (report) => report.counts.some(({ code }) => code === 'run-missing');

/** A bar for each run: its height is the rows, its colour the outcome. */
export function chart(feed, size = '') {
  const most = Math.max(1, ...feed.recent.map((run) => run.rows));
  const rejected = feed.recent.filter((run) => run.status === 'rejected').length;
  const bars = feed.recent.map((run) => {
    const title = `${run.run}: ${run.status}, ${count(run.rows, 'row')}, ${moment(run.at)}`;
    const bar = h(`a.${run.status}`, { href: runLink({ feed: feed.name, ...run }), title, tabindex: -1 });
    bar.style.height = `${(100 * run.rows) / most}%`;
    return bar;
  });
  const label = `${count(bars.length, 'recent run')}, ${rejected} rejected, the largest of ${count(most, 'row')}`;
  return bars.length > 0 && h(`div.chart.${size}`, { role: 'img', 'aria-label': label }, bars);
}

export function nextDelivery(feed) {
  if (!feed.nextDue) return h('span.muted', 'no schedule');
  const running = new Date(feed.nextDue) <= Date.now();
  const next = running ? ['due now, late ', when(feed.dueBy)] : when(feed.nextDue);
  return feed.late ? [badge('late'), h('small', running ? 'again ' : 'next ', next)] : next;
}

export const targets = (feed) =>
  feed.targets.map(({ name, state, lag, problem }) =>
    h('div', { title: problem },
      state === 'current' ? 'up to date' : h('span.toned.behind.strong', lag ? `${count(lag, 'run')} behind` : state),
      h('small', name, state !== 'current' && lag > 0 && `, ${state}`)));

/** In a line: why it was rejected, or what it waits for. */
export function gist(report) {
  if (report.status === 'open') return `waiting for ${(report.waitingFor ?? ['its last checks']).slice(0, 2).join('; ')}`;
  if (isMissed(report)) return 'the scheduled delivery did not arrive';
  if (report.counts.length === 0) return report.supersedes && `corrects ${report.supersedes}`;
  const kinds = report.counts.slice(0, 2).map(({ code, field, rule, count: faults }) =>
    `${faults > 1 ? `${number(faults)} × ` : ''}${rule ?? code}${field ? ` in ${field}` : ''}`);
  return kinds.join(', ') + (report.counts.length > 2 ? ', and more' : '');
}

export const runsTable = (runs, withFeed) =>
  table([
    ['Run', (run) => [
      h('a.strong', { href: runLink(run), 'data-row': '' }, run.run || 'no run'),
      run.file && h('small', run.file, run.partCount > 1 && ` and ${run.partCount - 1} more`),
    ], 'plain.double'],
    ['Outcome', (run) => badge(run.status), 'plain'],
    withFeed && ['Feed', (run) => run.feed, 'nowrap'],
    ['Rows', rowsOf, 'number'],
    ['Detail', (run) => [gist(run), run.status === 'open' && progress(run)], 'wide.wraps.plain'],
    ['When', (run) => when(run.at), 'muted.number'],
  ], runs);

const rowsOf = (run) => number(run.rows) + (run.declaredRows ? ` of ${number(run.declaredRows)}` : '');

export const progress = (run) => [
  run.declaredRows > 0 && h('progress', { value: run.rows, max: run.declaredRows, 'aria-label': 'Rows arrived' }),
  run.deadline && h('small', 'deadline ', when(run.deadline)),
];

/** Makes the element take dropped files. */
export function takesFiles(element, onFiles) {
  element.ondragover = () => element.classList.add('over');
  element.ondragleave = () => element.classList.remove('over');
  element.ondrop = (event) => {
    element.classList.remove('over');
    onFiles([...event.dataTransfer.files]);
  };
  return element;
}
