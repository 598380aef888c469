// Finds the pictures in what is pasted or dropped. A parsed document is inert: it loads nothing.
const parsed = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

/**
 * The files that the user means. Word, Excel and WPS also copy a picture of the text or table
 * itself, and a file manager copies the files' names.
 */
export function filesMeant(data: Pick<DataTransfer, 'files' | 'getData'> | null): File[] {
  if (!data?.files.length) {
    return [];
  }
  const files = [...data.files];
  const html = data.getData('text/html');
  const { body } = parsed(html);
  const text = data.getData('text/plain').trim();
  const holdsMore = html
    ? body.textContent.trim() || body.querySelector('table')
    : text && !files.some(({ name }) => text.includes(name) || text.startsWith('file:'));
  return holdsMore ? [] : files;
}

/** The picture that a `data:` address holds. */
export function embeddedFile(address: string, name: string): File | undefined {
  const [, format, encoded = ''] =
    /^data:image\/(png|jpe?g|gif);base64,(.+)$/is.exec(address) ?? [];
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(encoded)), (byte) => byte.charCodeAt(0));
    const type = `image/${format?.toLowerCase().replace('jpg', 'jpeg')}`;
    return format ? new File([bytes], `${name}.${format}`, { type }) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives each picture the address that `adopt` finds for it. The rest are removed, and counted. */
export function withAdoptedPictures(
  html: string,
  adopt: (address: string) => string | undefined,
): { html: string; lost: number } {
  const page = parsed(html);
  const pictures = [...page.images];
  // Word may write its pictures as drawings alone.
  const drawings = pictures.length > 0 ? 0 : page.getElementsByTagName('v:imagedata').length;
  let lost = drawings;
  for (const picture of pictures) {
    const address = adopt(picture.getAttribute('src') ?? '');
    if (address) {
      picture.setAttribute('src', address);
    } else {
      picture.remove();
      lost += 1;
    }
  }
  return { html: pictures.length > 0 ? page.body.innerHTML : html, lost };
}
