import Bold from '@mui/icons-material/FormatBold';
import Clear from '@mui/icons-material/FormatClear';
import Italic from '@mui/icons-material/FormatItalic';
import Bullets from '@mui/icons-material/FormatListBulleted';
import Numbers from '@mui/icons-material/FormatListNumbered';
import Quote from '@mui/icons-material/FormatQuote';
import Underline from '@mui/icons-material/FormatUnderlined';
import Picture from '@mui/icons-material/ImageOutlined';
import Link from '@mui/icons-material/Link';
import Redo from '@mui/icons-material/Redo';
import Strike from '@mui/icons-material/StrikethroughS';
import Grid from '@mui/icons-material/TableChartOutlined';
import Title from '@mui/icons-material/Title';
import Undo from '@mui/icons-material/Undo';
import {
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormHelperText,
} from '@mui/material';
import { useEditorState, type ChainedCommands, type Editor } from '@tiptap/react';
import { useId, useRef, useState, type ReactElement, type SyntheticEvent } from 'react';
import type { Label } from '@/config';
import { text } from '../../../core/fields';
import { PICTURE } from '../../../core/fileFields';
import { parseField } from '../../../core/parse';
import { useApi } from '../../api/providers';
import { useSay } from '../../i18n/say';
import { TextBox } from '../TextBox';
import { ToolButton } from '../ToolButton';
import { acceptedExtensions } from '../upload/intake';
import { insertPictures } from './pictures';

const ADDRESS = text(['链接地址', 'Link address'], { format: 'link', max: 2000 });

interface LinkDialogProps {
  readonly editor: Editor;
  readonly onClose: () => void;
}

function setLink(editor: Editor, href: string): void {
  const chain = editor.chain().focus().extendMarkRange('link');
  if (!href) {
    chain.unsetLink().run();
  } else if (editor.state.selection.empty && !editor.isActive('link')) {
    chain
      .insertContent({ type: 'text', text: href, marks: [{ type: 'link', attrs: { href } }] })
      .run();
  } else {
    chain.setLink({ href }).run();
  }
}

function LinkDialog({ editor, onClose }: LinkDialogProps): ReactElement {
  const say = useSay();
  const id = useId();
  const [href, setHref] = useState(String(editor.getAttributes('link').href ?? ''));
  const [problem, setProblem] = useState<Label>();
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    // React would pass it on to the form that the editor is in.
    event.stopPropagation();
    const parsed = parseField(ADDRESS, href);
    setProblem(parsed.problem);
    if (!parsed.problem) {
      onClose();
      setLink(editor, href.trim());
    }
  };
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={onClose}>
      <form onSubmit={submit}>
        <DialogTitle>{say(['链接', 'Link'])}</DialogTitle>
        <DialogContent sx={{ pt: '20px !important', pb: 1 }}>
          <TextBox
            frame={{ autoFocus: true }}
            control={{
              id,
              label: say(ADDRESS.label),
              placeholder: 'https://',
              invalid: !!problem,
              describedBy: `${id}-message`,
            }}
            value={href}
            onChange={({ target }) => setHref(target.value)}
          />
          <FormHelperText id={`${id}-message`} error={!!problem}>
            {say(problem ?? ['留空则移除链接', 'Leave it empty to remove the link'])}
          </FormHelperText>
        </DialogContent>
        <DialogActions>
          <Button variant="outlined" onClick={onClose}>
            {say(['取消', 'Cancel'])}
          </Button>
          <Button type="submit" variant="contained">
            {say(['确定', 'OK'])}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

type Tool = readonly [
  label: Label,
  icon: typeof Bold,
  command: (chain: ChainedCommands) => ChainedCommands,
  /** The mark or node that it switches on and off. */
  toggles?: string,
];

const TOOLS: readonly Tool[] = [
  [['撤销', 'Undo'], Undo, (chain) => chain.undo()],
  [['重做', 'Redo'], Redo, (chain) => chain.redo()],
  [['标题', 'Heading'], Title, (chain) => chain.toggleHeading({ level: 3 }), 'heading'],
  [['加粗', 'Bold'], Bold, (chain) => chain.toggleBold(), 'bold'],
  [['斜体', 'Italic'], Italic, (chain) => chain.toggleItalic(), 'italic'],
  [['下划线', 'Underline'], Underline, (chain) => chain.toggleUnderline(), 'underline'],
  [['删除线', 'Strikethrough'], Strike, (chain) => chain.toggleStrike(), 'strike'],
  [['无序列表', 'Bulleted list'], Bullets, (chain) => chain.toggleBulletList(), 'bulletList'],
  [['有序列表', 'Numbered list'], Numbers, (chain) => chain.toggleOrderedList(), 'orderedList'],
  [['引用', 'Quotation'], Quote, (chain) => chain.toggleBlockquote(), 'blockquote'],
  [['清除格式', 'Clear formatting'], Clear, (chain) => chain.unsetAllMarks().clearNodes()],
  [['插入表格', 'Insert a table'], Grid, (chain) => chain.insertTable()],
];

/** Offered while the cursor is in a table. */
const TABLE_TOOLS: readonly (readonly [label: Label, command: Tool[2]])[] = [
  [['添加行', 'Add row'], (chain) => chain.addRowAfter()],
  [['添加列', 'Add column'], (chain) => chain.addColumnAfter()],
  [['删除行', 'Delete row'], (chain) => chain.deleteRow()],
  [['删除列', 'Delete column'], (chain) => chain.deleteColumn()],
  [['合并/拆分', 'Merge or split'], (chain) => chain.mergeOrSplit()],
  [['删除表格', 'Delete table'], (chain) => chain.deleteTable()],
];

const bar = {
  display: 'flex',
  flexWrap: 'wrap',
  gap: 0.25,
  p: 0.5,
  borderBottom: 1,
  borderColor: 'divider',
  '& button': { borderRadius: 1 },
  '& [aria-pressed=true]': { color: 'primary.main', bgcolor: 'action.selected' },
};

interface ToolbarProps {
  readonly editor: Editor;
  readonly takesPictures: boolean;
}

export function Toolbar({ editor, takesPictures }: ToolbarProps): ReactElement {
  const api = useApi();
  const say = useSay();
  const chooser = useRef<HTMLInputElement>(null);
  const [linking, setLinking] = useState(false);
  const pressed = useEditorState({
    editor,
    selector: () =>
      TOOLS.map(([, , , toggles]) => (toggles ? editor.isActive(toggles) : undefined)),
  });
  const inTable = useEditorState({ editor, selector: () => editor.isActive('table') });
  return (
    <>
      {/* A press on a button must leave the cursor in the text. */}
      <Box
        role="group"
        aria-label={say(['格式', 'Formatting'])}
        sx={bar}
        onMouseDown={(event) => event.preventDefault()}
      >
        {TOOLS.map(([label, Icon, command], index) => (
          <ToolButton
            key={label[1]}
            size="small"
            label={label}
            aria-pressed={pressed[index]}
            onClick={() => command(editor.chain().focus()).run()}
          >
            <Icon fontSize="small" />
          </ToolButton>
        ))}
        <ToolButton size="small" label={['链接', 'Link']} onClick={() => setLinking(true)}>
          <Link fontSize="small" />
        </ToolButton>
        {takesPictures && (
          <ToolButton
            size="small"
            label={['插入图片', 'Insert a picture']}
            onClick={() => chooser.current?.click()}
          >
            <Picture fontSize="small" />
          </ToolButton>
        )}
        {inTable &&
          TABLE_TOOLS.map(([label, command]) => (
            <Button
              key={label[1]}
              size="small"
              onClick={() => command(editor.chain().focus()).run()}
            >
              {say(label)}
            </Button>
          ))}
      </Box>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple
        accept={acceptedExtensions(PICTURE)?.join()}
        onChange={({ target }) => {
          insertPictures(api, editor, target.files ?? []);
          target.value = '';
        }}
      />
      {linking && <LinkDialog editor={editor} onClose={() => setLinking(false)} />}
    </>
  );
}
