// Reads a web page's tables as a spreadsheet opens them: one below the other, with the text between.
// SheetJS's own reader knows seven entities, and neither hidden rows nor strokes.
import type { CellObject, Range, RowInfo, WorkBook, WorkSheet } from '@e965/xlsx';
import { DomUtils, parseDocument, Parser } from 'htmlparser2';
import { checkLimit, LIMITS } from './limits';
import { STROKE } from './restyle';

type Attributes = Readonly<Record<string, string>>;

interface Element {
  readonly struck: boolean;
  readonly hidden: boolean;
  /** Its text is no part of the sheet. */
  readonly silent: boolean;
  readonly row?: { readonly r: number; c: number };
  readonly cell?: {
    readonly r: number;
    readonly c: number;
    text: string;
    struckText: string;
    readonly stored?: string;
  };
}

const SILENT = new Set(['script', 'style', 'title', 'xml', 'noframes', 'select', 'button']);
const BLOCK = /^(p|div|br|li|h\d|caption|table)$/;

/** One page. Excel's web archives have one for each sheet. */
class Page {
  readonly data: CellObject[][] = [];
  readonly merges: Range[] = [];
  readonly rows: RowInfo[] = [];
  /** By column, the last row that a cell from above reaches. */
  private readonly reached: number[] = [];
  private next = 0;
  filled = 0;
  /** What has been read outside any cell. */
  loose = '';

  startRow(hidden: boolean): Element['row'] {
    this.endLooseText();
    if (hidden) {
      this.rows[this.next] = { hidden };
    }
    return { r: this.next++, c: 0 };
  }

  startCell(row: NonNullable<Element['row']>, attributes: Attributes): Element['cell'] {
    const { colspan, rowspan, 'x:num': stored } = attributes;
    while ((this.reached[row.c] ?? -1) >= row.r) {
      row.c += 1;
    }
    const { r, c } = row;
    const [across = 1, down = 1] = [colspan, rowspan].map((span) => Math.max(Number(span) || 1, 1));
    row.c += Math.min(across, LIMITS.columns);
    if (across * down > 1) {
      checkLimit('mergedRanges', this.merges.length);
      this.merges.push({ s: { r, c }, e: { r: r + down - 1, c: row.c - 1 } });
      this.reached.length = Math.max(this.reached.length, row.c);
      this.reached.fill(r + down - 1, c, row.c);
    }
    return { r, c, text: '', struckText: '', stored };
  }

  put(r: number, c: number, text: string): void {
    if (text.trim()) {
      checkLimit('rows', (this.filled += this.data[r] ? 0 : 1));
      (this.data[r] ??= [])[c] = { t: 's', v: text };
    }
  }

  endLooseText(): void {
    if (this.loose.trim()) {
      this.put(this.next++, 0, this.loose);
    }
    this.loose = '';
  }

  endTable(): void {
    this.reached.length = 0;
  }
}

/** What the page's style sheets say of each class. Spreadsheets give every cell its look by one. */
function stylesByClass(html: string): Map<string, string> {
  const styles = new Map<string, string>();
  const sheets = html.match(/<style\b.*?(<\/style|$)/gis) ?? [];
  for (const rule of sheets
    .join('')
    .replace(/<\/?style[^<>]*>?|<!--|-->/gi, '}')
    .split('}')) {
    const [selectors = '', style] = rule.split('{');
    for (const selector of selectors.split(',')) {
      const [, name] = /^\w*\.([\w-]+)$/.exec(selector.trim()) ?? [];
      if (name) {
        styles.set(name, `${styles.get(name) ?? ''};${style}`);
      }
    }
  }
  return styles;
}

function readPages(html: string): Page[] {
  const styles = stylesByClass(html);
  let page = new Page();
  const pages = [page];
  const open: Element[] = [];
  const innermost = (): Element => open.at(-1) ?? { struck: false, hidden: false, silent: false };
  const breakLine = (name: string, { cell }: Element): void => {
    if (BLOCK.test(name) && cell) {
      cell.text += '\n';
    } else if (BLOCK.test(name)) {
      page.endLooseText();
    }
  };
  new Parser({
    onopentag(name, attributes) {
      const outer = innermost();
      const { class: classes = '', target } = attributes;
      const style = [attributes.style, ...classes.split(' ').map((one) => styles.get(one))].join();
      const hidden = outer.hidden || 'hidden' in attributes || /display:\s*none/i.test(style);
      if (name === 'html') {
        pages.push((page = new Page()));
      }
      breakLine(name, outer);
      const row = name === 'tr' ? page.startRow(hidden) : outer.row;
      open.push({
        struck: outer.struck || /^(s|strike|del)$/.test(name) || /line-through/i.test(style),
        hidden,
        // Excel draws the sheets' tabs as links into the frame of that name.
        silent:
          outer.silent ||
          SILENT.has(name) ||
          target === 'frSheet' ||
          (!!outer.cell && hidden && !outer.hidden),
        row,
        cell:
          row && (name === 'td' || name === 'th') ? page.startCell(row, attributes) : outer.cell,
      });
    },
    ontext(written) {
      const { cell, struck, silent } = innermost();
      const text = silent ? '' : written.replace(/[ \t\r\n]+/g, ' ');
      if (cell) {
        cell[struck ? 'struckText' : 'text'] += text;
      } else {
        page.loose += text;
      }
    },
    onclosetag(name) {
      const { cell } = open.pop() ?? {};
      const outer = innermost();
      if (cell && cell !== outer.cell) {
        const isStruck = !cell.text.trim() && cell.struckText.trim();
        // A narrow column shows #### or 1.28E+10, and Excel keeps the number beside it.
        const isCut = /^\s*(#+|[\d.]+E\+\d+)\s*$/.test(cell.text) && Number(cell.stored) < 1e15;
        const text = (isCut && cell.stored) || cell.text;
        page.put(cell.r, cell.c, isStruck ? cell.struckText + STROKE : text);
      } else if (name === 'table' && !cell) {
        page.endTable();
      } else if (name !== 'br') {
        breakLine(name, outer);
      }
    },
  }).end(html);
  return pages.filter(({ filled }) => filled > 0);
}

export function readWebPage(html: string): WorkBook {
  const pages = readPages(html);
  // Excel and those who copy it name the sheets in a comment.
  const names = [...html.matchAll(/<x:ExcelWorksheet>\s*<x:Name>([^<]+)/gi)].map(([, name = '']) =>
    DomUtils.textContent(parseDocument(name)),
  );
  const areNamed = new Set(names).size === pages.length;
  const sheets = pages.map(({ data, merges, rows }, at): [string, WorkSheet] => [
    (areNamed && names[at]) || `Sheet${at + 1}`,
    { '!data': data, '!merges': merges, '!rows': rows },
  ]);
  return { SheetNames: sheets.map(([name]) => name), Sheets: Object.fromEntries(sheets) };
}
