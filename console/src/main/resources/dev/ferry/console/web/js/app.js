// Shows the page that the address names, watches the stages' health, and takes the keys.
import { get, repeat } from './api.js';
import { empty, fill, h } from './dom.js';
import { feedPage } from './feed.js';
import { feedsPage } from './feeds.js';
import { updateTimes } from './format.js';
import { runPage } from './run.js';
import { runsPage } from './runs.js';

const PAGES = new Map([
  ['', { show: feedsPage, tab: 'feeds', title: () => 'Feeds' }],
  ['feed', { show: feedPage, tab: 'feeds', title: ({ name }) => name }],
  ['runs', { show: runsPage, tab: 'runs', title: () => 'Runs' }],
  ['run', { show: runPage, tab: 'runs', title: ({ feed, run }) => `${feed ?? ''} ${run ?? 'alert'}` }],
]);
const NOT_FOUND = {
  show: () => h('div.card', empty('There is no such page', h('a', { href: '#/' }, 'Go to the feeds'))),
  title: () => 'Not found',
};
const KEYS = new Map([
  ['f', () => (location.hash = '#/')],
  ['r', () => (location.hash = '#/runs')],
  ['/', search],
  ['j', () => step(1)],
  ['k', () => step(-1)],
]);

const main = document.querySelector('main');
let visit;

function route() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/s);
  const page = PAGES.get(path) ?? NOT_FOUND;
  const params = Object.fromEntries(new URLSearchParams(query));
  visit?.abort();
  visit = new AbortController();
  fill(main, h('div.stack', page.show(params, visit.signal)));
  document.title = `${page.title(params)} · Ferry`;
  document.querySelectorAll('nav a').forEach((tab) => (tab.ariaCurrent = tab.id === `nav-${page.tab}` ? 'page' : null));
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function search() {
  if (!main.querySelector('[type=search]')) {
    history.pushState(null, '', '#/runs');
    route();
  }
  main.querySelector('[type=search]').focus();
}

function step(by) {
  const rows = [...main.querySelectorAll('[data-row]')];
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

async function showHealth() {
  const problems = await get('health').then(
    ({ stages }) => Object.entries(stages).filter(([, { status }]) => status !== 'up')
      .map(([name, { status, problem }]) => `The ${name} stage is ${status}${problem ? `: ${problem}` : ''}.`),
    (error) => [error.message]);
  const banner = document.getElementById('health');
  if (banner.textContent !== problems.join(' ')) banner.textContent = problems.join(' ');
  banner.hidden = problems.length === 0;
}

addEventListener('hashchange', route);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') main.focus({ preventScroll: true });
  if (KEYS.has(event.key) && !event.target.matches('input, select') && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS.get(event.key)();
  }
});
// A file that is dropped beside its place must not make the browser leave for it.
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => event.preventDefault());
setInterval(updateTimes, 5000);
repeat(undefined, showHealth);
route();
