import Image from '@tiptap/extension-image';
import {
  Plugin,
  PluginKey,
  TextSelection,
  type EditorState,
  type Transaction,
} from '@tiptap/pm/state';
import { Extension, type Editor } from '@tiptap/react';
import type { Label } from '@/config';
import { PICTURE } from '../../../core/fileFields';
import { FILE_CALLS } from '../../../core/wire';
import type { Api } from '../../api/providers';
import { fullAddress } from '../../browser/site';
import { say } from '../../i18n/say';
import { checkAndUpload, localFile, looksAcceptable, warn } from '../upload/intake';
import { embeddedFile, filesMeant, withAdoptedPictures } from './clipboard';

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

const previews = new Set<string>();

/** Showing any other picture would call another host. */
function isOurs(address: string): boolean {
  return address.startsWith(fullAddress(FILE_CALLS.content)) || previews.has(address);
}

/** A picture is private until its text is saved, and in a restored draft its address has expired. */
export async function renewPicture(api: Api, shown: EventTarget): Promise<void> {
  const content = fullAddress(FILE_CALLS.content);
  if (shown instanceof HTMLImageElement && !shown.dataset.renewed) {
    const [, rest] = shown.getAttribute('src')?.split(content) ?? [];
    const [key] = rest?.split('?') ?? [];
    if (key) {
      shown.dataset.renewed = 'true';
      shown.src = await api.freshAddress({ key, url: FILE_CALLS.content + rest });
    }
  }
}

/** Inline, so that the cursor stands after a new picture. A block would be selected, and typed over. */
export const UploadedImage = Image.extend({
  parseHTML: () => [
    { tag: 'img[src]', getAttrs: (picture) => isOurs(picture.getAttribute('src') ?? '') && null },
  ],
  addInputRules: () => [],
  addProseMirrorPlugins: () => [settling],
}).configure({ inline: true });

/** Starts the upload, and gives the address that shows the picture meanwhile. */
function startUpload(api: Api, editor: Editor, file: File): string {
  const { url } = localFile(file);
  previews.add(url);
  void checkAndUpload(api, PICTURE, file, {}).then((uploaded) => {
    if (!editor.isDestroyed) {
      const outcome: Outcomes = { [url]: uploaded && fullAddress(uploaded.url) };
      editor.view.dispatch(editor.state.tr.setMeta(OUTCOMES, outcome));
    }
    URL.revokeObjectURL(url);
  });
  return url;
}

/** Shows the pictures at once. They go after the selection, which is never replaced. */
export function insertPictures(
  api: Api,
  editor: Editor,
  files: Iterable<File>,
  position: number = editor.state.selection.to,
): void {
  const pictures = [...files]
    .filter((file) => looksAcceptable(PICTURE, file))
    .map((file) => ({
      type: 'image',
      attrs: { src: startUpload(api, editor, file), alt: file.name },
    }));
  if (pictures.length > 0) {
    editor.chain().focus().insertContentAt(position, pictures).run();
  }
}

const NO_PICTURES: Label = ['此处不能插入图片或文件', 'This text takes no pictures or files'];

function notPasted(count: number): Label {
  return [
    `有 ${count} 张图片无法随文字粘贴。请单独复制每张图片再粘贴，或另存为文件后点“插入图片”`,
    `${count} of the pictures could not be pasted with the text. Copy and paste each by itself, or save it and use “Insert a picture”`,
  ];
}

/** Uploads the pictures that are pasted or dropped, and tells of those that it cannot. */
export function pictureIntake(api: Api, takesPictures: boolean): Extension {
  const pluginFor = (editor: Editor): Plugin => {
    const takeFiles = (event: Event, files: File[], position?: number): boolean => {
      if (files.length === 0 || !editor.isEditable) {
        return false;
      }
      event.preventDefault();
      if (takesPictures) {
        insertPictures(api, editor, files, position);
      } else {
        warn(NO_PICTURES);
      }
      return true;
    };
    const adopt = (address: string): string | undefined => {
      const file = embeddedFile(address, say(PICTURE.label));
      return isOurs(address) ? address : file && startUpload(api, editor, file);
    };
    return new Plugin({
      props: {
        // `handlePaste` and `handleDrop` would come after the HTML that stands for the same files.
        handleDOMEvents: {
          paste: (_, event) => takeFiles(event, filesMeant(event.clipboardData)),
          drop: (view, event) =>
            !view.dragging &&
            takeFiles(
              event,
              filesMeant(event.dataTransfer),
              view.posAtCoords({ left: event.clientX, top: event.clientY })?.pos,
            ),
        },
        transformPastedHTML(pasted) {
          const { html, lost } = withAdoptedPictures(
            pasted,
            takesPictures ? adopt : () => undefined,
          );
          if (lost > 0) {
            warn(takesPictures ? notPasted(lost) : NO_PICTURES);
          }
          return html;
        },
      },
      // What is dropped is left selected, and the next key would replace it.
      appendTransaction: (changes, _before, { tr, selection }) =>
        changes.some((change) => change.getMeta('uiEvent') === 'drop')
          ? tr.setSelection(TextSelection.near(selection.$to, -1))
          : undefined,
    });
  };
  return Extension.create({
    name: 'pictureIntake',
    addProseMirrorPlugins() {
      return [pluginFor(this.editor)];
    },
  });
}
