import { useRef, useState, type ReactElement } from 'react';
import { useSaveContext } from 'react-admin';
import type { Row, Values } from '../../core/resource';
import { ApiError } from '../api/ApiError';
import { newRequestId } from '../api/requestId';
import { useExtension } from '../extension';
import { toast } from '../feedback';
import { say } from '../i18n/say';
import { useReceipt } from '../useReceipt';
import { changesToSend, type Draft } from './draft';

interface Submission {
  readonly submit: (typed: Values) => Promise<void>;
  readonly busy: boolean;
  /** Why the last save failed. */
  readonly refusal: ApiError | undefined;
  readonly receipt: ReactElement | undefined;
}

/** Saves a valid form through the create or edit controller around it. */
export function useSubmit(draft: Draft, onDone: () => void, quiet = false): Submission {
  const { resource, base } = draft;
  const { save } = useSaveContext();
  const { beforeCreate } = useExtension();
  const { receipt, acknowledge } = useReceipt();
  const [refusal, setRefusal] = useState<ApiError>();
  const [busy, setBusy] = useState(false);
  // A second click can come before the render that disables the button.
  const underWay = useRef(false);
  // One id for the life of the form: if an answer is lost, saving again cannot make a second row.
  const [requestId] = useState(newRequestId);

  const send = (data: Values, meta?: object): Promise<Row> =>
    new Promise((onSuccess, onError) => void save?.(data, { onSuccess, onError, meta }));

  const create = async (values: Values): Promise<Row | 'cancel'> => {
    const verdict = (await beforeCreate?.(resource, values, requestId)) ?? 'create';
    return verdict === 'create' ? send(values, { requestId }) : verdict;
  };

  const write = async (payload: Values): Promise<void> => {
    if (Object.keys(payload).length === 0) {
      toast(say(['没有需要保存的修改', 'Nothing has changed']), 'info');
      return onDone();
    }
    const saved = await (base ? send({ ...payload, version: base.version }) : create(payload));
    if (saved !== 'cancel') {
      if (!quiet) {
        toast(say(['保存成功', 'Saved']), 'success');
      }
      await acknowledge(saved);
      onDone();
    }
  };

  const submit = async (typed: Values): Promise<void> => {
    if (underWay.current) {
      return;
    }
    underWay.current = true;
    setBusy(true);
    setRefusal(undefined);
    try {
      await write(changesToSend(draft, typed));
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      setRefusal(error);
    } finally {
      underWay.current = false;
      setBusy(false);
    }
  };
  return { submit, busy, refusal, receipt };
}
