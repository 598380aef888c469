import { genders } from '@/config';
import type { Fields } from '@/engine/core/fields';
import { choice, longText, references, region, text } from '@/manifest';
import { avatar } from '@/resources/doctor';

const personal = {
  avatar_image: avatar,
  name: text(['昵称', 'Nickname'], {
    required: true,
    requiredMessage: ['请输入昵称', 'Enter a nickname'],
    max: 50,
  }),
  gender: choice(['性别', 'Gender'], genders, {
    required: true,
    requiredMessage: ['请选择性别', 'Choose a gender'],
  }),
  region_code: region(['所在地', 'Location'], {
    required: true,
    requiredMessage: ['请选择所在地', 'Choose a location'],
    anyLevel: true,
    anywhere: true,
  }),
};

const skillIds = references(['擅长技能', 'Skills'], 'skills', {
  required: true,
  requiredMessage: ['请选择擅长技能', 'Choose your skills'],
});

const introduction = longText(['个人简介', 'Introduction'], {
  required: true,
  requiredMessage: ['请输入个人简介', 'Enter an introduction'],
});

/** What users may change about themselves, under the names that `PUT /user` takes. */
export function profileFields(isDoctor: boolean): Fields {
  return { ...personal, ...(isDoctor && { skillIds }), introduction };
}
