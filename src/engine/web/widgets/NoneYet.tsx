import type { ReactElement } from 'react';
import { Link, useResourceDefinition } from 'react-admin';
import { holdsAny, joinWithCommas, roles, sections, tagsByCondition, type Label } from '@/config';
import { can, type Viewer } from '../../core/permissions';
import type { Resource } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { liesBelow } from '../page';

/** Why there is nothing of a resource to choose, who can add some, and where. */
export function noneYet(target: Resource, viewer: Viewer): { words: Label; mayAdd: boolean } {
  const { label, menu, route } = target;
  const section = sections.find((each) => liesBelow(route, each));
  const adds = (holder: Pick<Viewer, 'role' | 'tags'>): boolean =>
    can(holder, 'create', target) &&
    [section?.tag, menu.tag].every((tag) => holdsAny(holder.tags, tag));
  const gov = viewer.edition === 'government';
  const adders = roles.filter(({ value: role }) =>
    adds({ role, tags: tagsByCondition(role, gov, viewer.deployment?.extraTags).always }),
  );
  const who = joinWithCommas(adders.map((role) => role.label));
  const [zh, en] = ([0, 1] as const).map((language) =>
    [section?.label[language] ?? [], menu.label[language]].flat().join(' → '),
  );
  const none: Label = [`暂无可选的${label[0]}。`, `No ${label[1].toLowerCase()} to choose.`];
  return {
    mayAdd: adds(viewer),
    words:
      adders.length > 0
        ? [
            `${none[0]}由${who[0]}在“${zh}”中添加。`,
            `${none[1]} Added under “${en}” by: ${who[1]}.`,
          ]
        : none,
  };
}

/** What a selector shows in place of its options, when the resource named `target` offers none. */
export function NoneYet({ target }: { readonly target: string }): ReactElement {
  const say = useSay();
  const { manifest } = useResourceDefinition({ resource: target }).options as {
    manifest: Resource;
  };
  const { words, mayAdd } = noneYet(manifest, useViewer());
  return (
    <>
      {say(words)}{' '}
      {mayAdd && (
        <Link to={manifest.route} sx={{ whiteSpace: 'nowrap' }}>
          {say(['前往添加', 'Go there'])}
        </Link>
      )}
    </>
  );
}
