import {
  ActionIcon,
  Button,
  Group,
  Input,
  MultiSelect,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api, type Inputs } from '../../shared/api.ts';
import { useLanguage } from '../../shared/i18n.ts';
import { Fold } from '../../shared/section.tsx';
import { FolderField } from '../folder.tsx';
import { type Site, useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

type SiteValues = Omit<Site, 'vocabulary' | 'watch_folder'> & { vocabulary: string; watch_folder: string };

interface SiteForm {
  fields: UseFormReturnType<SiteValues>;
  /** Undefined for a new one. */
  site?: Site;
  save(alongWith?: Inputs['settings']['change']): Promise<unknown>;
}

/** Of the languages that Whisper knows, those most heard in Europe's plants, and the largest others. */
const LANGUAGES =
  'ar bg bs cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv mk nl no pl pt ro ru sk sl sq sr sv th tl tr uk ur vi zh';

export function useLanguageName(): (code: string) => string {
  const names = new Intl.DisplayNames(useLanguage(), { type: 'language' });
  return (code) => names.of(code) ?? code;
}

export function useSiteForm(site?: Site): SiteForm {
  const t = useText();
  const shifts = [
    { name: t('early'), start: '06:00', end: '14:00' },
    { name: t('late'), start: '14:00', end: '22:00' },
    { name: t('night'), start: '22:00', end: '06:00' },
  ];
  const fields = useForm<SiteValues>({
    initialValues: {
      ...(site ?? { name: '', shifts, consent_basis: '', languages: [] }),
      vocabulary: site?.vocabulary.join('\n') ?? '',
      watch_folder: site?.watch_folder ?? '',
    },
  });
  const save: SiteForm['save'] = async (alongWith) => {
    const { vocabulary, watch_folder, ...values } = fields.values;
    const words = [...new Set(vocabulary.split('\n').map((word) => word.trim()))].filter(Boolean);
    const edited = { ...values, vocabulary: words, watch_folder: watch_folder.trim() || null };
    const { sites } = await api.settings.get.query();
    const others = sites.map((stored) => (stored.name === site?.name ? edited : stored));
    return api.settings.change.mutate({ ...alongWith, sites: site ? others : [...others, edited] });
  };
  return { fields, site, save };
}

/** A stored site keeps its name, since its transcripts carry it. `mayRename` is for when there are none. */
export function SiteFields({ form: { fields, site }, mayRename }: { form: SiteForm; mayRename?: boolean }): ReactNode {
  const t = useText();
  const languageName = useLanguageName();
  const { name, languages } = fields.values;
  const isTaken = useSettings().sites.some(
    (other) => other.name !== site?.name && other.name === name.trim().toLowerCase(),
  );
  const choices = [...new Set([...LANGUAGES.split(' '), ...languages])]
    .map((value) => ({ value, label: languageName(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <>
      <SimpleGrid cols={2}>
        <TextInput
          label={t('name')}
          required
          maxLength={128}
          disabled={site && !mayRename}
          ref={(field) => field?.setCustomValidity(isTaken ? t('nameTaken') : '')}
          data-autofocus={!site || undefined}
          {...fields.getInputProps('name')}
        />
        <MultiSelect
          label={t('languages')}
          placeholder={languages.length ? undefined : t('anyLanguage')}
          searchable
          styles={{ inputField: { minWidth: 40 } }}
          data={choices}
          {...fields.getInputProps('languages')}
        />
      </SimpleGrid>
      <TextInput
        label={t('consentBasis')}
        description={t('consentDetail')}
        placeholder={t('consentExample')}
        maxLength={128}
        {...fields.getInputProps('consent_basis')}
      />
      <ShiftFields fields={fields} />
    </>
  );
}

function ShiftFields({ fields }: Pick<SiteForm, 'fields'>): ReactNode {
  const t = useText();
  const { shifts } = fields.values;
  const add = (): void => fields.insertListItem('shifts', { name: '', start: shifts.at(-1)?.end ?? '06:00', end: '' });
  return (
    <Stack gap={6} role="group" aria-label={t('shifts')}>
      <Input.Label labelElement="div" size="md">
        {t('shifts')}
      </Input.Label>
      {shifts.map((_, index) => {
        const number = index + 1;
        const field = (part: string): object => ({
          required: true,
          ...fields.getInputProps(`shifts.${index}.${part}`),
        });
        return (
          <Group key={index} gap="xs" wrap="nowrap">
            <TextInput flex={1} aria-label={t('shiftName', { number })} maxLength={128} {...field('name')} />
            <TextInput w={140} type="time" aria-label={t('start', { number })} {...field('start')} />
            <Text c="dimmed">{t('to')}</Text>
            <TextInput w={140} type="time" aria-label={t('end', { number })} {...field('end')} />
            <ActionIcon
              aria-label={t('removeShift', { number })}
              onClick={() => fields.removeListItem('shifts', index)}
            >
              <IconX size={18} />
            </ActionIcon>
          </Group>
        );
      })}
      <Button variant="subtle" w="fit-content" px="xs" leftSection={<IconPlus size={18} />} onClick={add}>
        {t('addShift')}
      </Button>
    </Stack>
  );
}

export function SiteExtras({ form: { fields, site } }: { form: SiteForm }): ReactNode {
  const t = useText();
  return (
    <Fold label={t('more')} open={!!(site?.vocabulary.length || site?.watch_folder)}>
      <Textarea
        label={t('vocabulary')}
        description={t('vocabularyDetail')}
        autosize
        minRows={3}
        maxRows={8}
        spellCheck={false}
        {...fields.getInputProps('vocabulary')}
      />
      <FolderField label={t('folder')} description={t('folderDetail')} {...fields.getInputProps('watch_folder')} />
    </Fold>
  );
}
