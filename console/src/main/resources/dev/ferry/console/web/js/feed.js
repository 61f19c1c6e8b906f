// One feed: a place to drop its file, its latest runs, and its definition.
import { feedPath, get, live } from './api.js';
import { card, empty, facts, h } from './dom.js';
import { count, when } from './format.js';
import { uploadPanel } from './upload.js';
import { chart, nextDelivery, runsLink, runsTable, targets } from './widgets.js';

export function feedPage({ name, run, supersedes }, signal) {
  let upload;
  let latest;
  const slot = h('div');
  async function load() {
    const [feed, runs] = await Promise.all([get(feedPath(name)), get('api/runs', { feed: name, limit: 12 })]);
    latest = feed;
    upload ??= slot.appendChild(uploadPanel(() => latest, { run, supersedes }, signal));
    return { feed, runs };
  }
  return [h('div', h('p.muted', h('a', { href: '#/' }, 'Feeds'), ' /'), h('h1', name)), slot, live(signal, load, render)];
}

const render = ({ feed, runs }) =>
  h('div.columns',
    h('div.stack',
      card('Latest runs',
        runs.length ? runsTable(runs, false) : empty('No runs yet', 'Drop a file above to send the first.'),
        runs.length > 0 && h('a', { href: runsLink({ feed: feed.name }) }, 'All runs')),
      h('details.card.group', { 'data-key': 'definition' },
        h('summary', h('span.strong', 'Definition'), h('code.muted', feed.version)),
        h('pre', { tabindex: 0 }, feed.definition))),
    h('div.stack',
      card('Status', facts([
        ['Owner', feed.owner],
        ['Mode', feed.mode],
        ['Last accepted', when(feed.lastAcceptedAt) ?? 'never'],
        ['Next delivery', nextDelivery(feed)],
        ['Databases', feed.targets.length > 0 && targets(feed)],
      ])),
      feed.targets.filter((target) => target.problem).map((target) => h('p.card.verdict.failed.padded.wraps', target.problem)),
      feed.recent.length > 0 && card('Rows per run', h('div.padded', chart(feed, 'large'),
        h('small', `largest: ${count(Math.max(...feed.recent.map((run) => run.rows)), 'row')}`)))));
