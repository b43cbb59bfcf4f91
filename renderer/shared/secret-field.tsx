import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode, RefAttributes } from 'react';

/** For a PIN, key or password. A browser that offered to remember it would hand it to the next person. */
export function SecretField(props: TextInputProps & RefAttributes<HTMLInputElement>): ReactNode {
  return <TextInput type="password" autoComplete="one-time-code" {...props} />;
}
