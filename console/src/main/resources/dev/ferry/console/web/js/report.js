// The parts of a report: its faults, its files beside their manifest, and its notes.
import { card, h, table } from './dom.js';
import { count, number } from './format.js';

const GROUPS_OPEN = 5;
const ROWS_AT_FIRST = 5;
const PARTS_SHOWN = 200;

export function faults(report) {
  if (report.counts.length === 0) return false;
  const note = report.diagnostics.length === 0 ? 'the details have expired'
    : report.diagnostics.length < report.diagnosticCount && `the first ${number(report.diagnostics.length)} are kept`;
  return card(count(report.diagnosticCount, 'fault'),
    h('div', report.counts.map((kind, index) => group(report, kind, index))),
    note && h('span.muted', note));
}

function group(report, kind, index) {
  const { code, field, rule } = kind;
  const found = report.diagnostics.filter((fault) => fault.code === code && fault.field === field && fault.rule === rule);
  const body = h('div');
  function show(limit) {
    body.replaceChildren(faultTable(found.slice(0, limit), report.parts.length > 1));
    if (found.length > limit) {
      const onclick = () => (show(Infinity), body.previousSibling.focus());
      body.append(h('p.more', h('button', { onclick }, `Show ${number(found.length - limit)} more`)));
    }
  }
  if (found.length) show(ROWS_AT_FIRST);
  return h('details.group', { open: index < GROUPS_OPEN, 'data-key': `${report.attempt}/${index}` },
    h('summary',
      (field ?? rule) && h('span.strong', field ?? rule),
      h('span.badge.rejected', field && rule ? rule : code),
      h('span.muted', count(kind.count, 'fault'))),
    body);
}

function faultTable(found, manyParts) {
  const any = (key) => found.some((fault) => fault[key] !== undefined);
  return table([
    any('row') && ['Row', ({ row, line }) => [row, line && line !== row && h('small', `line ${line}`)], 'place.strong'],
    any('part') && (manyParts || !any('row')) && ['File', (fault) => fault.part, 'file.double.wraps'],
    any('value') && ['Value', ({ value }) => value !== undefined && valueOf(value), 'received.double'],
    ['Problem', (fault) => fault.message, 'wide.wraps.plain'],
  ], found);
}

const valueOf = (value) => (value.trim() ? h('code.value', value) : h('span.muted', value ? 'only spaces' : 'empty'));

export function parts(report) {
  const absent = report.diagnostics
    .filter(({ code, part }) => code === 'missing-part' && part && !report.parts.some(({ name }) => name === part))
    .map(({ part }) => ({ name: part, absent: true }));
  if (report.parts.length + absent.length === 0) return false;
  const vouched = absent.length > 0 || report.parts.some((part) => part.declared);
  const wrongChecksum = (part) => report.diagnostics.some((fault) => fault.code === 'checksum' && fault.part === part.name);
  const shown = [...absent, ...report.parts.slice(0, PARTS_SHOWN)];
  const any = (key) => shown.some((part) => part[key] !== undefined);
  return card('What arrived',
    table([
      [report.origin === 'file' ? 'File' : 'Part', (part) => [part.name, part.table && h('small', `table ${part.table}`)], 'wide.wraps.plain'],
      ['Rows', (part) => (part.absent ? h('span.badge.rejected', 'missing') : rowsOf(part, report)), 'number'],
      any('bytes') && ['Bytes', (part) => beside(part.bytes, part.declared?.bytes), 'number'],
      any('sha256') && ['SHA-256', (part) => [
        h('code', { title: part.sha256 }, part.sha256?.slice(0, 12)),
        part.declared?.checksum && claim(!wrongChecksum(part), part.declared.checksum.slice(0, 19)),
      ], 'nowrap.wide'],
    ], shown),
    h('span.muted', report.parts.length > PARTS_SHOWN && `the first ${PARTS_SHOWN} of ${number(report.parts.length)}, `,
      vouched ? 'beside its manifest' : 'with no manifest'));
}

const rowsOf = ({ rows, declared }, report) => report.status === 'open'
  ? [number(rows), declared?.rows !== undefined && h('small', `of ${number(declared.rows)}`)]
  : beside(rows, declared?.rows);

const beside = (arrived, declared) =>
  [arrived !== undefined && number(arrived), declared !== undefined && claim(arrived === declared, number(declared))];

const claim = (holds, text) => h(holds ? 'small.nowrap' : 'small.nowrap.toned.rejected.strong', `${holds ? '✓' : '✕'} manifest: ${text}`);

export const lines = (title, texts = []) =>
  texts.length > 0 && card(title, h('ul.list', texts.map((text) => h('li', text))));
