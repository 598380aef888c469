// tiptap's tables, less the widths and alignment that the server would not keep.
import { Table, TableCell, TableHeader, TableRow } from '@tiptap/extension-table';

const SPANS_ONLY = {
  addAttributes: () => ({
    colspan: { default: 1 },
    rowspan: { default: 1 },
    // The table commands need it to exist.
    colwidth: { default: null, rendered: false, parseHTML: () => null },
  }),
};

export const TABLES = [
  Table.extend({ renderHTML: () => ['table', ['tbody', 0]] }).configure({ View: null }),
  TableRow,
  TableHeader.extend(SPANS_ONLY),
  TableCell.extend(SPANS_ONLY),
];
