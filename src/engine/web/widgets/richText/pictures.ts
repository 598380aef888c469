import Image from '@tiptap/extension-image';
import { Plugin, PluginKey, type EditorState, type Transaction } from '@tiptap/pm/state';
import type { Editor } from '@tiptap/react';
import { PICTURE } from '../../../core/fileFields';
import { FILE_CALLS } from '../../../core/wire';
import type { Api } from '../../api/providers';
import { fullAddress } from '../../browser/site';
import { checkAndUpload, localFile, looksAcceptable } from '../upload/intake';

/** For each preview whose upload has ended, the picture's address, or none if it failed. */
type Outcomes = Readonly<Record<string, string | undefined>>;

const OUTCOMES = new PluginKey<Outcomes>('uploadOutcomes');

/** Points finished previews at their addresses, and removes the failed. Undo skips this step. */
function settle(state: EditorState): Transaction | undefined {
  const outcomes = OUTCOMES.getState(state) ?? {};
  const change = state.tr;
  state.doc.descendants((node, found) => {
    const preview = String(node.attrs.src);
    if (!(preview in outcomes)) {
      return;
    }
    const position = change.mapping.map(found);
    if (outcomes[preview]) {
      change.setNodeAttribute(position, 'src', outcomes[preview]);
    } else {
      change.delete(position, position + node.nodeSize);
    }
  });
  return change.docChanged ? change.setMeta('addToHistory', false) : undefined;
}

/** Looks after every change, since undo and redo can bring a preview back at any time. */
const settling = new Plugin<Outcomes>({
  key: OUTCOMES,
  state: {
    init: () => ({}),
    apply: (change, known) => ({ ...known, ...(change.getMeta(OUTCOMES) as Outcomes | undefined) }),
  },
  appendTransaction: (_changes, _before, state) => settle(state),
});

/** Pasted or typed pictures from elsewhere are dropped: showing one would call another host. */
export const UploadedImage = Image.extend({
  parseHTML: () => [{ tag: `img[src^="${fullAddress(FILE_CALLS.content)}"]` }],
  addInputRules: () => [],
  addProseMirrorPlugins: () => [settling],
});

async function insertPicture(api: Api, editor: Editor, file: File): Promise<void> {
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
  const uploaded = await checkAndUpload(api, PICTURE, file, {});
  if (!editor.isDestroyed) {
    const outcome: Outcomes = { [url]: uploaded && fullAddress(uploaded.url) };
    editor.view.dispatch(editor.state.tr.setMeta(OUTCOMES, outcome));
  }
  URL.revokeObjectURL(url);
}

/** Shows each picture at the cursor at once, and uploads it meanwhile. */
export function insertPictures(api: Api, editor: Editor, files: Iterable<File>): void {
  for (const file of [...files].filter((one) => looksAcceptable(PICTURE, one))) {
    void insertPicture(api, editor, file);
  }
}
