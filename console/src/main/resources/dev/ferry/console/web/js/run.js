// One run: where it stands, or one of its attempts.
import { feedPath, get, live, url } from './api.js';
import { card, facts, h } from './dom.js';
import { count, moment, span, when } from './format.js';
import { faults, lines, parts } from './report.js';
import { verdict } from './verdict.js';
import { badge, feedLink, gist, isMissed, progress, runLink } from './widgets.js';

export function runPage({ feed = '', run = '', id }, signal) {
  const decided = new Map();
  async function reportOf(summary) {
    const report = decided.get(summary.id) ?? await get(`api/reports/${summary.id}`);
    if (report.status !== 'open') decided.set(summary.id, report);
    return report;
  }
  async function load() {
    const [history, deployed] = await Promise.all([
      get('api/runs', run ? { feed, run, limit: 1000 } : { feed, status: 'failed', limit: 1000 }),
      // An alert may name no feed, or one that does not exist.
      feed ? get(feedPath(feed)).catch(() => undefined) : undefined,
    ]);
    const own = history.filter((report) => report.feed === feed && report.run === run);
    const chosen = own.find((report) => report.id === id) ?? standing(own);
    if (!chosen) throw new Error(`Feed ${feed} has no run ${run}.`);
    const report = await reportOf(chosen);
    const databases = deployed?.targets.map(({ name, state, problem, sequence }) =>
      ({ name, state, problem, hasRun: sequence >= report.sequence }));
    return { history: run ? history : own, chosen, report, databases, now: standing(own) };
  }
  return live(signal, load, render);
}

const standing = (reports) =>
  reports.find(({ status }) => status === 'accepted' || status === 'retracted')
  ?? reports.find(({ status }) => status !== 'failed') ?? reports[0];

function render({ history, chosen, report, databases, now }) {
  const correction = history.find((other) => other.status === 'accepted' && other.supersedes === report.run);
  const final = now.status === 'accepted' || now.status === 'retracted';
  return [
    h('div',
      h('p.muted', h('a', { href: '#/' }, 'Feeds'), ' / ', databases ? h('a', { href: feedLink(report.feed) }, report.feed) : report.feed, report.feed && ' /'),
      h('div.row', h('h1', report.run || 'Alert'), badge(report.status))),
    correction && notice('This run was corrected by ', correction, `run ${correction.run}`),
    report.run && now.id !== chosen.id && notice('This report is not the last word: the run is ', now, now.status),
    verdict(report, databases ?? [], [
      report.diagnostics.length > 0 && h('a.button', { href: url(`api/reports/${chosen.id}`, { format: 'csv' }) }, 'Download for the supplier'),
      databases && !final && report.status === 'rejected' && (report.origin === 'file' || isMissed(report)) && fixLink(report),
      databases && now.status === 'accepted' && report.status === 'accepted' && !correction
        && h('a.button', { href: feedLink(report.feed, { supersedes: report.run }) }, 'Send a correction'),
    ]),
    h('div.columns',
      h('div.stack', lines('Waiting for', report.waitingFor), faults(report), parts(report), lines('Notes', report.notes)),
      h('div.stack', card('Attempts and corrections', attempts(history, chosen)), card('Details', details(report, chosen)))),
  ];
}

const notice = (text, report, label) =>
  h('p.card.verdict.padded.failed.wraps', text, h('a', { href: runLink(report) }, label), '.');

/** An ID that was made from the content would be wrong for other content. */
function fixLink(report) {
  const named = !/^[0-9a-f]{16}$/.test(report.run) && !isMissed(report);
  const href = feedLink(report.feed, { run: named && report.run, supersedes: report.supersedes });
  return h('a.button.primary', { href }, isMissed(report) ? 'Upload it' : 'Upload the fix');
}

const attempts = (history, chosen) =>
  h('ul.list', history.slice(0, 50).map((report) =>
    h('li', { 'aria-current': report.id === chosen.id },
      h('a.row.spread', { href: runLink(report), 'data-row': '' }, badge(report.status), when(report.at)),
      h('small', report.run !== chosen.run && `run ${report.run} `, gist(report) ?? (report.status !== 'retracted' && count(report.rows, 'row'))))));

const details = (report, summary) =>
  facts([
    ['Received', moment(report.receivedAt)],
    ['Decided', report.decidedAt && (report.receivedAt ? `${span(new Date(report.decidedAt) - new Date(report.receivedAt))} later` : moment(report.decidedAt))],
    ['Progress', report.status === 'open' && report.deadline && progress(summary)],
    ['As of', moment(report.asOf)],
    ['Sent by', report.submitter ?? report.origin],
    ['Owner', report.owner],
    ['Corrects', report.supersedes && h('a', { href: runLink({ feed: report.feed, run: report.supersedes }) }, report.supersedes)],
    ['Duplicate of', report.duplicateOf && h('a', { href: runLink({ feed: report.feed, run: report.duplicateOf }) }, report.duplicateOf)],
    ['Reason', report.reason],
    ['Topic', report.ranges && [...new Set(report.ranges.map(({ topic }) => topic))].map((topic) => h('div', h('code', topic)))],
    ['Attempt', report.attempt !== '' && h('code', report.attempt)],
    ['Feed version', report.feedVersion && h('code', report.feedVersion)],
    ['Report', h('a', { href: url(`api/reports/${summary.id}`) }, 'JSON')],
  ]);
