// Runs of every feed, live. The filters are in the address, so a view can be shared.
import { get, live } from './api.js';
import { empty, fill, h } from './dom.js';
import { runsLink, runsTable } from './widgets.js';

const PAGE = 50;
const STATUSES = [['', 'Any outcome'], ['rejected', 'Rejected'], ['accepted', 'Accepted'], ['open', 'Open'],
  ['duplicate', 'Duplicate'], ['retracted', 'Retracted'], ['failed', 'Alerts']];

export function runsPage(params, signal) {
  const results = h('div');
  let listing;
  function show(filters) {
    listing?.abort();
    listing = new AbortController();
    const load = () => get('api/runs', { ...filters, limit: PAGE + 1 });
    fill(results, live(AbortSignal.any([signal, listing.signal]), load, (runs) => render(runs, filters)));
  }
  function onChange(event) {
    const filters = Object.fromEntries(new FormData(event.currentTarget));
    history.replaceState(null, '', runsLink(filters));
    show(filters);
  }
  show(params);
  return [h('h1', 'Runs'), filterForm(params, onChange), results];
}

function filterForm({ feed = '', status = '', q }, oninput) {
  const options = (pairs, chosen) => pairs.map(([value, label]) => h('option', { value, selected: value === chosen }, label));
  const feedOptions = (names) => options([...new Set(['', ...names, feed])].map((name) => [name, name || 'All feeds']), feed);
  const feeds = h('select', { name: 'feed', 'aria-label': 'Feed' }, feedOptions([]));
  // The listing below says so if Ferry does not answer.
  get('api/feeds').then((all) => fill(feeds, feedOptions(all.map(({ name }) => name))), () => {});
  return h('form.row', { role: 'search', oninput, onsubmit: () => false },
    h('input', { type: 'search', name: 'q', value: q, placeholder: 'Run ID, file, field or rule', 'aria-label': 'Search' }),
    feeds,
    h('select', { name: 'status', 'aria-label': 'Outcome' }, options(STATUSES, status)));
}

function render(runs, filters) {
  if (runs.length === 0) {
    return h('div.card', Object.values(filters).some(Boolean)
      ? empty('No run matches', 'Try fewer letters, or another feed or outcome.')
      : empty('No runs yet', 'They appear here as they arrive. Send one from ', h('a', { href: '#/' }, "a feed's page"), '.'));
  }
  return [
    h('div.card', runsTable(runs.slice(0, PAGE), true)),
    h('div.row',
      filters.after && h('a.button', { href: runsLink({ ...filters, after: '' }) }, 'Newest'),
      runs.length > PAGE && h('a.button', { href: runsLink({ ...filters, after: runs[PAGE - 1].id }) }, 'Older')),
  ];
}
