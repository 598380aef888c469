import { Box } from '@mui/material';
import { EditorContent, useEditor } from '@tiptap/react';
import StarterKit from '@tiptap/starter-kit';
import { useImperativeHandle, useState, type ReactElement, type Ref } from 'react';
import { LOCAL_ADDRESS, type RichTextField } from '../../../core/fileFields';
import { useApi } from '../../api/providers';
import { useSay } from '../../i18n/say';
import type { ControlProps } from '../TextBox';
import { pictureIntake, renewPicture, UploadedImage } from './pictures';
import { withFullAddresses } from './cleanHtml';
import { prose } from './RichText';
import { TABLES } from './tables';
import { Toolbar } from './Toolbar';

const FORMATTING = StarterKit.configure({
  heading: { levels: [2, 3, 4] },
  link: { openOnClick: false, defaultProtocol: 'https' },
  // It would add a paragraph at the first click, which then counts as unsaved work.
  trailingNode: false,
});

interface RichTextEditorProps {
  readonly control: ControlProps;
  readonly field: RichTextField;
  /** Read once: from then on the editor holds the text. */
  readonly html: string;
  readonly onChange: (html: string) => void;
}

const frame = {
  border: 1,
  borderRadius: 1,
  '&:focus-within': { borderColor: 'primary.main' },
  '& .tiptap': {
    ...prose,
    minHeight: 160,
    maxHeight: '60vh',
    overflowY: 'auto',
    p: 1.5,
    outline: 0,
  },
  '& .ProseMirror-selectednode': { outline: 2, outlineColor: 'primary.main' },
  '& .selectedCell': { bgcolor: 'action.selected' },
  [`& img[src^="${LOCAL_ADDRESS}"]`]: { opacity: 0.5 },
};

export default function RichTextEditor({
  control,
  field,
  html,
  onChange,
}: RichTextEditorProps): ReactElement {
  const api = useApi();
  const say = useSay();
  const takesPictures = field.public === true;
  const [start] = useState(() => ({
    content: withFullAddresses(html),
    extensions: [
      FORMATTING,
      ...TABLES,
      ...(takesPictures ? [UploadedImage] : []),
      pictureIntake(api, takesPictures),
    ],
  }));
  const editor = useEditor({
    ...start,
    editable: !control.disabled,
    editorProps: {
      attributes: {
        id: control.id,
        role: 'textbox',
        'aria-multiline': 'true',
        'aria-label': say(field.label),
        'aria-invalid': String(control.invalid ?? false),
        'aria-describedby': control.describedBy ?? '',
      },
    },
    onUpdate: ({ editor: edited }) => onChange(edited.isEmpty ? '' : edited.getHTML()),
    onBlur: () => control.onBlur?.(),
  });
  // The form focuses the first field at fault, and needs no more of it than that.
  useImperativeHandle(
    control.inputRef as Ref<{ focus(): void }>,
    () => ({ focus: () => editor.commands.focus() }),
    [editor],
  );

  return (
    <Box sx={{ ...frame, borderColor: control.invalid ? 'error.main' : 'action.disabled' }}>
      {!control.disabled && <Toolbar editor={editor} takesPictures={takesPictures} />}
      <EditorContent
        editor={editor}
        onErrorCapture={({ target }) => void renewPicture(api, target)}
      />
    </Box>
  );
}
