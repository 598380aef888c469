import type { Editor } from '@tiptap/react';
import Image from '@tiptap/extension-image';
import { fullAddress } from '../../dataProvider/upload/address';
import { PICTURE } from '../../manifest/fileFields';
import { FILE_CALLS } from '../../protocol/files';
import { localFile, looksAcceptable, takeIn } from '../upload/intake';

/** Pasted or typed pictures from elsewhere are dropped: showing one would call another host. */
export const OwnImage = Image.extend({
  parseHTML: () => [{ tag: `img[src^="${fullAddress(FILE_CALLS.content)}"]` }],
  addInputRules: () => [],
});

/** Points the previews at `address`, or removes them if there is none. Undo skips this step. */
function settle(editor: Editor, preview: string, address: string | undefined): void {
  const { doc, tr: change } = editor.state;
  doc.descendants((node, found) => {
    if (node.attrs.src !== preview) {
      return;
    }
    const position = change.mapping.map(found);
    if (address) {
      change.setNodeAttribute(position, 'src', address);
    } else {
      change.delete(position, position + node.nodeSize);
    }
  });
  editor.view.dispatch(change.setMeta('addToHistory', false));
}

async function insertPicture(editor: Editor, file: File): Promise<void> {
  const { url } = localFile(file);
  // Inserted after the selection, so that one picture does not replace the one before it.
  editor
    .chain()
    .focus()
    .insertContentAt(editor.state.selection.to, {
      type: 'image',
      attrs: { src: url, alt: file.name },
    })
    .run();
  const uploaded = await takeIn(PICTURE, file, {});
  if (!editor.isDestroyed) {
    settle(editor, url, uploaded && fullAddress(uploaded.url));
  }
  URL.revokeObjectURL(url);
}

/** Shows each picture at the cursor at once, and uploads it meanwhile. */
export function insertPictures(editor: Editor, files: Iterable<File>): void {
  for (const file of [...files].filter((one) => looksAcceptable(PICTURE, one))) {
    void insertPicture(editor, file);
  }
}
