import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import FormHelperText from '@mui/material/FormHelperText';
import type { Editor } from '@tiptap/react';
import { useId, useState, type ReactElement, type SyntheticEvent } from 'react';
import type { Label } from '../../../../config/label';
import { text } from '../../../core/fields';
import { parseField } from '../../../core/parse';
import { useSay } from '../../i18n/say';
import { TextBox } from '../TextBox';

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

export function LinkDialog({ editor, onClose }: LinkDialogProps): ReactElement {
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
