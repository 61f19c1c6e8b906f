// Every feed at a glance, with those that need someone first.
import { get, live } from './api.js';
import { empty, h, table } from './dom.js';
import { count, when } from './format.js';
import { handOver } from './upload.js';
import { badge, chart, feedLink, gist, nextDelivery, runLink, runsLink, takesFiles, targets } from './widgets.js';

const needsAttention = (feed) =>
  feed.late || feed.last?.status === 'rejected' || feed.targets.some((target) => target.problem);

export const feedsPage = (params, signal) => live(signal, () => get('api/feeds'), render);

function render(feeds) {
  const troubled = feeds.filter(needsAttention);
  return [
    h('div', h('h1', 'Feeds'), feeds.length > 0 && h('p.muted',
      `${count(feeds.length, 'feed')}, `,
      troubled.length ? h('span.toned.rejected.strong', `${troubled.length} in need of attention`) : 'none in need of attention',
      '. Drop a file on a feed to check it.')),
    h('div.card', feeds.length === 0
      ? empty('No feed is deployed yet', 'Draft one from a sample with ', h('code', 'ferry init FILE'), ', then deploy it with ', h('code', 'ferry apply FEED'), '.')
      : table(COLUMNS, [...troubled, ...feeds.filter((feed) => !needsAttention(feed))], droppable)),
  ];
}

const COLUMNS = [
  ['Feed', (feed) => [
    h('a.strong.nowrap', { href: feedLink(feed.name), 'data-row': '' }, feed.name),
    h('small', [feed.owner, feed.mode].filter(Boolean).join(' · ')),
  ], 'plain.wide'],
  ['Last outcome', lastOutcome, 'plain.wide'],
  ['Next delivery', nextDelivery],
  ['Databases', targets],
  ['Open runs', (feed) => feed.openRuns > 0 && h('a', { href: runsLink({ feed: feed.name, status: 'open' }) }, `${feed.openRuns} open`), 'nowrap'],
  ['Rows per run', (feed) => chart(feed), 'wide'],
];

function lastOutcome({ last }) {
  if (!last) return h('span.muted', 'no runs yet');
  return [
    h('a', { href: runLink(last) }, badge(last.status), ' ', when(last.at)),
    h('small', gist(last) ?? count(last.rows, 'row')),
  ];
}

const droppable = (row, feed) =>
  takesFiles(row, (files) => {
    handOver(files);
    location.hash = feedLink(feed.name);
  });
