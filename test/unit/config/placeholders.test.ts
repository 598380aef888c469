import { expect, test } from 'vitest';
import { fillIn, placeholderProblem } from '../../../src/features/messages/calls';

test.each(['{child}', '{儿童}', '｛儿童｝', '{{ Child }}'])('%s is filled in', (text) => {
  expect(placeholderProblem(text, 'guardians')).toBeUndefined();
  expect(fillIn(`${text}!`, { child: '张三' })).toBe('张三!');
});

test('a name is never read as a placeholder or a pattern', () => {
  expect(fillIn('{child} {school}', { child: '{school}$&', school: '一小' })).toBe(
    '{school}$& 一小',
  );
});

test.each([
  ['Hi {chlid}', undefined, '{chlid} is no placeholder. Use: {child}, {school}'],
  ['{constructor}', undefined, '{constructor} is no placeholder'],
  ['{}', undefined, '{} is no placeholder'],
  ['{儿童}', 'staff', '{儿童} does not apply to this audience. Use: {staff}, {hospital}, {date}'],
  ['{staff}', 'guardians', '{staff} does not apply'],
  ['Hi {child', undefined, 'A brace has no partner'],
])('%s is refused', (text, readers, message) => {
  expect(placeholderProblem(text, readers)?.[1]).toContain(message);
});
