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
import Title from '@mui/icons-material/Title';
import Undo from '@mui/icons-material/Undo';
import Box from '@mui/material/Box';
import { useEditorState, type ChainedCommands, type Editor } from '@tiptap/react';
import { useRef, useState, type ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { PICTURE } from '../../../core/fileFields';
import { useApi } from '../../api/providers';
import { useSay } from '../../i18n/say';
import { ToolButton } from '../ToolButton';
import { extensionsOf } from '../upload/intake';
import { LinkDialog } from './LinkDialog';
import { insertPictures } from './pictures';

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
      </Box>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple
        accept={extensionsOf(PICTURE)?.join()}
        onChange={({ target }) => {
          insertPictures(api, editor, target.files ?? []);
          target.value = '';
        }}
      />
      {linking && <LinkDialog editor={editor} onClose={() => setLinking(false)} />}
    </>
  );
}
