import pinyin from 'pinyin-match';
import type { Label } from '../../config/label';
import type { Page } from '../../engine/web/page';
import { menuPagesFor, sectionOf, type Holder } from './guard';

function matches([zh, en]: Label, text: string): boolean {
  return en.toLowerCase().includes(text) || pinyin.match(zh, text) !== false;
}

/** The user's pages that match in Chinese, pinyin, initials or English; by own name first. */
export function searchMenu(holder: Holder, typed: string): Page[] {
  const text = typed.trim().toLowerCase();
  const pages = menuPagesFor(holder);
  const bySection = pages.filter((page) => {
    const section = sectionOf(holder, page);
    return section && matches(section.label, text);
  });
  return [...new Set([...pages.filter(({ label }) => matches(label, text)), ...bySection])];
}
