import { build } from 'vite';
import { expect, test, vi } from 'vitest';
import { newInScript, newInStyles } from '../../scripts/compatibility';
import { OLDEST_BROWSERS } from '../../src/config';
import { polyfillSignals } from '../../src/engine/web/browser/polyfills';
import { POLYFILLED } from '../../src/engine/web/browser/support';

/** Styles that a browser may ignore, or that the build or emotion gives a prefix. */
const HARMLESS =
  /^(cursor|resize|scrollbar-|text-wrap|overflow-anchor|content-visibility|break-(before|after)|@page|size$|user-select|mask-image|color-adjust|:focus-visible|::selection)/;

/** What was read in its source, and found to be tested for first, never reached, or a namesake. */
const READ = {
  '@emotion/unitless': ['box-flex', 'box-flex-group', 'box-ordinal-group'],
  // The colours are for themes with `nativeColor`, and for the underline of a link in a named colour.
  '@mui/material': ['color-mix(', 'oklch(', 'color(', '.alpha()'],
  '@noble': ['Uint8Array.fromHex', '.toHex()', '.isValid()'],
  '@popperjs/core': ['navigator.userAgentData'],
  '@tiptap': ['.command()', '.watch()', 'rect('],
  echarts: ['.union()', '.resize()', 'Scheduler'],
  fflate: ['Error.captureStackTrace'],
  preact: ['.moveBefore()'],
  'prosemirror-view': ['.caretPositionFromPoint()', '.getComposedRanges()'],
  'ra-core': ['Error.captureStackTrace', 'EditContext'],
  // Only hover tints, and outlines of an editor that is never opened.
  'ra-ui-materialui': ['color-mix('],
  'react-dom': ['::view-transition-group', 'navigator.connection', '.startViewTransition()'],
  'react-router': ['document.startViewTransition', '.startViewTransition()'],
  zrender: ['.union()', '.resize()'],
  'browser/support.ts': [':has', 'lh'],
  'chart/Chart.tsx': ['.resize()'],
  'richText/RichTextEditor.tsx': ['.getHTML()'],
  // Parents are asked no question, so they never get the confirm box.
  'feedback/FeedbackHost.tsx': ['.showModal()'],
  'assets/index-': ['::backdrop'],
};

const FILLED = POLYFILLED.map((path) => path.replace(/^\w+\.prototype(\.\w+)$/, '$1()'));

function isExcused(source: string, name: string): boolean {
  const wasRead = Object.entries(READ).some(
    ([part, names]) => `/${source}`.includes(`/${part}`) && names.includes(name),
  );
  return wasRead || FILLED.includes(name) || HARMLESS.test(name);
}

async function filesOf(mode) {
  vi.stubEnv('NODE_ENV', 'production');
  const built = await build({ mode, logLevel: 'error', build: { write: false } });
  vi.unstubAllEnvs();
  return (built as { output }).output;
}

test('the build uses nothing that its oldest browsers lack', { timeout: 180_000 }, async () => {
  const ofParents = await filesOf('families');
  expect(ofParents.map(({ name }) => name)).toEqual(expect.arrayContaining(['LookupPage', 'seal']));
  const faults = [...ofParents, ...(await filesOf('production'))].flatMap((file) => {
    const audience = ofParents.includes(file) || file.isEntry ? 'parents' : 'admin';
    // A worker's script is an asset, and is checked whole.
    const parts = Object.entries<{ code }>(
      file.modules ?? { [file.fileName]: { code: file.source } },
    );
    const check = { js: newInScript, css: newInStyles }[file.fileName.split('.').at(-1)];
    return parts.flatMap(([source, { code }]) =>
      (check?.(String(code ?? ''), OLDEST_BROWSERS[audience]) ?? [])
        .filter((name) => !isExcused(source, name))
        .map((name) => `${name} in ${source}, for ${audience}`),
    );
  });
  expect(faults, 'see docs/building/browsers.md').toEqual([]);
});

test.each([
  ['admin', 'Object.groupBy(rows, keyOf)', 'Object.groupBy'],
  ['admin', 'URL.canParse(text)', 'URL.canParse'],
  ['admin', 'left.isSubsetOf(right)', '.isSubsetOf()'],
  ['admin', 'rows.values().map(String)', 'Iterator.map'],
  ['admin', 'menu.showPopover()', '.showPopover()'],
  ['admin', 'window.requestIdleCallback(work)', 'requestIdleCallback'],
  ['admin', 'sx = { color: `color-mix(in srgb, ${tone}, red)` }', 'color-mix('],
  ['admin', 'sx = { gridTemplateRows: "subgrid" }', 'grid-template-rows: subgrid'],
  ['admin', 'sx = { fieldSizing: "content" }', 'field-sizing'],
  ['admin', 'sx = { "&:user-invalid": {} }', ':user-invalid'],
  ['admin', '/[a--b]/v', 'unicodeSets'],
  ['parents', 'structuredClone(report)', 'structuredClone'],
  ['parents', 'crypto.randomUUID()', 'crypto.randomUUID'],
  ['parents', 'new Intl.Segmenter()', 'Intl.Segmenter'],
  ['parents', 'new BroadcastChannel("a")', 'BroadcastChannel'],
  ['parents', '/(?<=a)b/', 'lookbehind_assertion'],
  ['parents', 'RegExp("(?<!a)b")', 'lookbehind_assertion'],
  ['parents', 'class A { #b }', '#private'],
])('for %s, the script %s is refused', (audience, code, name) => {
  expect(newInScript(code, OLDEST_BROWSERS[audience])).toContain(name);
});

test.each([
  ['a{display:flex;gap:1px}', ['gap']],
  ['a{display:grid;gap:1px}', []],
  ['a{inset:0;aspect-ratio:1}', ['inset', 'aspect-ratio']],
  ['a:is(b,c){top:0}', [':is']],
  ['@container (width>1px){a{top:0}}', ['@container']],
  ['a{height:1dvh}', ['viewport_percentage_units_dynamic']],
  ['a{height:1vh;height:1dvh}', []],
  ['a{color:red;color:color-mix(in srgb,var(--b),red)}', ['color-mix(']],
  ['@supports (inset:0){a{inset:0}}b{translate:1px}', ['translate']],
])('for parents, the style %s lacks %j', (css, names) => {
  expect(newInStyles(css, OLDEST_BROWSERS.parents)).toEqual(names);
});

test('the signals of the polyfill time out, join and throw', async ({ onTestFinished }) => {
  vi.stubGlobal('AbortSignal', class {});
  onTestFinished(() => void vi.unstubAllGlobals());
  polyfillSignals();
  const timeout = AbortSignal.timeout(1);
  const joint = AbortSignal.any([new AbortController().signal, timeout]);
  const check = (): void => AbortSignal.prototype.throwIfAborted.call(joint);
  expect(check).not.toThrow();
  await expect.poll(() => joint.reason?.name).toBe('TimeoutError');
  expect(check).toThrow('Timed out');
  expect(AbortSignal.any([timeout]).aborted).toBe(true);
});
