import { useWindowEvent } from '@mantine/hooks';
import { useLocation } from 'wouter';
import { choose } from './chosen-files.ts';

/** A file dropped on any screen goes to Transcribe. A browser would leave the app to show it. */
export function useDropAnywhere(): void {
  const [, navigate] = useLocation();
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    choose([...event.dataTransfer.files]);
    navigate('/transcribe');
  });
}
