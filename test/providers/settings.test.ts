import { expect, test } from 'vitest';
import { strongShade } from '../../src/engine/web/browser/settings';
import { openPage } from './harness';

test('only saved settings last, until they are reset', async () => {
  const { changeSettings, saveSettings } = await openPage();
  changeSettings({ language: 'en', theme: '#13c2c2' });
  saveSettings(['language']);
  const next = await openPage();
  expect(next.currentSettings()).toMatchObject({ language: 'en', theme: '#1890ff' });
  next.resetSettings();
  expect((await openPage()).currentSettings().language).toBe('zh');
});

test.each(['{', '7', '{"theme":"red","size":"huge","tagsView":"no","language":["en"]}'])(
  'the stored text %s gives the defaults',
  async (text) => {
    localStorage.setItem('layout-setting', text);
    expect((await openPage()).currentSettings()).toEqual({
      theme: '#1890ff',
      sideTheme: 'dark',
      tagsView: true,
      sidebarLogo: true,
      dynamicTitle: true,
      size: 'default',
      language: 'zh',
      sidebarOpen: true,
    });
  },
);

test('a theme colour is darkened only as far as reading needs', () => {
  expect(strongShade('#212121')).toBe('#212121');
  // WCAG's 4.5:1 against the page's grey is reached at #6e6e6e.
  expect(strongShade('#ffffff')).toBe('#6e6e6e');
});
