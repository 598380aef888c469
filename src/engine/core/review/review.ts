// The one description of a resource that the reviewer's page, command and doc all show.
import type { Deployment } from '../../../config/deployment';
import { shippedDeployments } from '../../../config/deployments';
import type { Label } from '../../../config/label';
import type { Catalogue } from '../catalogue';
import { isPersonal } from '../fields';
import { actionsOf, grantsFor } from '../permissions';
import type { Resource } from '../resource';
import { fieldName, reviewFields, type FieldReview } from './fieldRules';
import { holdersOf, phrasesOf } from './phrasebook';
import { ACCESS_OPTIONS, ACTION_OPTIONS, RESOURCE_OPTIONS } from './resourceRules';
import { rightsOf, type Right } from './rights';

interface ActionReview {
  readonly name: string;
  readonly label: Label;
  readonly rules: readonly Label[];
  readonly fields: readonly FieldReview[];
}

export interface Review extends Pick<Resource, 'name' | 'label' | 'route' | 'api'> {
  readonly scope: readonly Label[];
  readonly rules: readonly Label[];
  readonly personal: readonly Label[];
  readonly fields: readonly FieldReview[];
  readonly actions: readonly ActionReview[];
  /** The roles and tags that each right is granted to, by the right's name. */
  readonly grants: Readonly<Record<string, Label>>;
  readonly rights: readonly Right[];
}

export function reviewOf(
  resource: Resource,
  resources: Catalogue,
  deployments: readonly Deployment[] = shippedDeployments,
): Review {
  const { name, label, route, api, access, fields } = resource;
  return {
    name,
    label,
    route,
    api,
    scope: phrasesOf(ACCESS_OPTIONS, access, { resource, resources }),
    rules: phrasesOf(RESOURCE_OPTIONS, resource, resource),
    personal: Object.entries(fields).flatMap(([key, field]) =>
      isPersonal(field) ? [fieldName(fields, key)] : [],
    ),
    fields: reviewFields(fields, resources),
    actions: Object.entries(resource.actions).map(([key, action]) => ({
      name: key,
      label: action.label,
      rules: phrasesOf(ACTION_OPTIONS, action, resource),
      fields: reviewFields(action.fields ?? {}, resources, fields),
    })),
    grants: Object.fromEntries(
      actionsOf(resource).map((right) => [right, holdersOf(grantsFor(resource, right))]),
    ),
    rights: rightsOf(resource, deployments),
  };
}
