import { Box } from '@mui/material';
import { useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface DropBoxProps {
  readonly input: ComponentProps<'input'>;
  readonly onChoose: (files: File[]) => void;
  /** For a file that is dragged over something around the box. */
  readonly highlighted?: boolean;
  readonly sx: object;
  readonly children: ReactNode;
}

const lit = { borderColor: 'primary.main', bgcolor: 'action.hover' };

const frame = {
  position: 'relative',
  display: 'flex',
  alignItems: 'center',
  border: '1px dashed',
  borderColor: 'action.disabled',
  '&:has([aria-invalid=true])': { borderColor: 'error.main' },
  '&:hover, &[data-lit=true]': lit,
  '&:has(:focus-visible)': { outline: 2, outlineColor: 'primary.main' },
  '& input': {
    position: 'absolute',
    inset: 0,
    width: '100%',
    opacity: 0,
    fontSize: 0,
    cursor: 'pointer',
  },
};

/** The real input lies unseen over the box, and takes clicks, keys and dropped files itself. */
export function DropBox({
  input,
  onChoose,
  highlighted,
  sx,
  children,
}: DropBoxProps): ReactElement {
  const [dragging, setDragging] = useState(false);
  return (
    <Box data-lit={dragging || highlighted} sx={{ ...frame, ...sx }}>
      {children}
      <input
        type="file"
        title=""
        {...input}
        onDragEnter={() => setDragging(true)}
        onDragLeave={() => setDragging(false)}
        onDrop={() => setDragging(false)}
        onChange={({ target }) => {
          onChoose([...(target.files ?? [])]);
          // Choosing the same file again, once mended, must count as a change.
          target.value = '';
        }}
      />
    </Box>
  );
}
