// Numbers and times, as people read them.
import { h } from './dom.js';

const UNITS = [['d', 86400], ['h', 3600], ['min', 60], ['s', 1]];
const CLOCK = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long' });

export const number = (value) => value.toLocaleString('en');

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const moment = (instant) => instant && CLOCK.format(new Date(instant));

export function span(milliseconds) {
  const unit = UNITS.find(([, seconds]) => milliseconds >= seconds * (seconds > 1 ? 1500 : 1000));
  return unit ? `${Math.round(milliseconds / 1000 / unit[1])} ${unit[0]}` : `${Math.max(0, milliseconds)} ms`;
}

export const when = (instant) =>
  instant && h('time.nowrap', { datetime: instant, title: moment(instant) }, relative(instant));

export function updateTimes() {
  document.querySelectorAll('time').forEach((time) => (time.textContent = relative(time.dateTime)));
}

function relative(instant) {
  const ahead = new Date(instant) - Date.now();
  if (Math.abs(ahead) < 10_000) return 'just now';
  return ahead > 0 ? `in ${span(ahead)}` : `${span(-ahead)} ago`;
}
