// Says what became of an attempt, whose problem it is, and how far it came.
import { h } from './dom.js';
import { count, number } from './format.js';

// The first kind that a report has is named, since it tends to cause the later ones.
const CAUSES = [
  ['run-missing', 'The delivery did not arrive', 'Nothing came in time for its slot in the schedule. Ask the supplier.'],
  ['source', 'The source failed', 'Ferry could not read the API, database or folder.'],
  ['unknown-feed bad-event late-events', 'A producer sent events that cannot be used', 'Those events were dropped.'],
  ['malformed encoding missing-header missing-column unknown-column duplicate-label missing-cell extra-cell',
    'The file is not laid out as the feed expects', 'The file or the feed’s read settings must change.'],
  ['missing-part unlisted-part missing-rows row-count byte-count checksum control-total deadline row-conflict',
    'The delivery is not whole', 'What arrived is not what was promised. Ask for it again.'],
  ['capacity', 'The run is too large or too small', 'It is outside the feed’s capacity.'],
  ['run-conflict stale-run', 'The run conflicts with the feed’s history', ''],
  ['target-failed', 'A database cannot take the run', 'The run stays accepted, and later ones wait behind it.'],
  ['staging-lost publish-failed', 'Ferry could not publish the run', 'The data is not at fault. Tell whoever operates Ferry.'],
];
const BROKEN_RULES = ['', 'Values break the feed’s rules', 'Either the rows below or the rules must change.'];
const STEPS = [['intake', 'Read'], ['normalize', 'Normalize'], ['validate', 'Validate'],
  ['transform', 'Transform'], ['write', 'Publish'], ['target', 'Databases']];
const MARKS = { done: '✓', stopped: '✕', working: '…', skipped: '' };

/** `databases` are the feed's, each with whether it has this run. */
export function verdict(report, databases, actions) {
  const [title, text] = wording(report);
  return h(`section.card.verdict.${report.status}`, h('div.padded.stack',
    h('div.row.spread', h('div', h('h2', title), h('p.muted.wraps', text)), h('div.row', actions)),
    lifecycle(report, databases)));
}

function wording(report) {
  const rows = count(report.rows, 'row');
  switch (report.status) {
    case 'accepted': return [`${rows} published`, report.supersedes ? `In place of run ${report.supersedes}.` : 'Every check passed.'];
    case 'valid': return [`${rows} checked, with no faults`, 'Nothing has been sent yet.'];
    case 'duplicate': return ['Nothing was published again', `The same content was already accepted as run ${report.duplicateOf}.`];
    case 'retracted': return ['The run was withdrawn', report.reason];
    case 'open': return [`${rows} so far`, 'Nothing is published until the run is whole.'];
  }
  const has = (code) => report.counts.some((kind) => kind.code === code);
  const [, title, advice] = CAUSES.find(([codes]) => codes.split(' ').some(has)) ?? BROKEN_RULES;
  return [title, report.status === 'rejected' && report.rows ? `${rows} read, none published. ${advice}` : advice];
}

function lifecycle(report, databases) {
  const faults = report.diagnostics.map(({ stage }) => STEPS.findIndex(([step]) => step === stage));
  const placed = report.status === 'rejected' && faults.length > 0 && !report.counts.some(({ code }) => code === 'run-missing');
  if (!placed && !['accepted', 'valid', 'duplicate', 'open'].includes(report.status)) return false;
  const steps = STEPS.slice(0, databases.length ? 6 : 5).map(([step, label], index) => {
    const [state, note] = stateOf(report, step, index, faults, databases);
    return h(`li.${state}`, h('div.mark', { 'aria-hidden': 'true' }, h('span', MARKS[state])), label, h('small', note));
  });
  return h('ol.steps', { 'aria-label': 'Lifecycle' }, steps);
}

function stateOf(report, step, index, faults, databases) {
  const found = faults.filter((at) => at === index).length;
  if (found) return ['stopped', faults.length < report.diagnosticCount ? `${number(found)}+ faults` : count(found, 'fault')];
  if (report.status === 'open') return index < 3 ? ['working', 'under way'] : ['skipped', 'not yet'];
  if (report.status === 'rejected' && index > Math.min(...faults)) return ['skipped', index < 3 ? 'no faults' : 'not reached'];
  if (index < 4) return ['done', 'passed'];
  if (report.status !== 'accepted') return ['skipped', report.status === 'valid' ? 'not yet' : 'not needed'];
  const lacking = step === 'target' && databases.find((database) => !database.hasRun);
  if (lacking) return [lacking.problem ? 'stopped' : 'working', `${lacking.name}: ${lacking.state}`];
  return ['done', step === 'target' ? 'loaded' : `sequence ${report.sequence}`];
}
