import { PvRecorder } from '@picovoice/pvrecorder-node';
import { Failure } from '../../base/failure.ts';

/** 64 ms. */
const FRAME_SAMPLES = 1024;
/** About ten seconds, so that a busy machine costs no sound. */
const BUFFERED_FRAMES = 160;
/** What the library offers, and fills with silence, where there is no sound system. */
const NO_DEVICE = 'NULL Capture Device';

/** Open until the process ends. */
export interface Microphone {
  name: string;
  /** Blocks until a frame has arrived. Throws after about a second without one. */
  read(): Int16Array;
}

export function deviceNames(): string[] {
  return PvRecorder.getAvailableDevices().filter((name) => name !== NO_DEVICE);
}

/** By name, since positions in the list change when something is plugged in. Without one, the system's default. */
export function openMicrophone(device?: string): Microphone {
  const names = deviceNames();
  if (names.length === 0)
    throw new Failure('microphone_missing', 'No microphone was found. Plug one in, and try again.');
  if (device && !names.includes(device)) {
    throw new Failure(
      'microphone_missing',
      `The microphone "${device}" is not connected. Plug it in, or choose one of: ${names.join('; ')}.`,
    );
  }
  try {
    const recorder = new PvRecorder(FRAME_SAMPLES, device ? names.indexOf(device) : -1, BUFFERED_FRAMES);
    recorder.start();
    return { name: recorder.getSelectedDevice(), read: () => recorder.readSync() };
  } catch (cause) {
    throw new Failure(
      'microphone_unavailable',
      "The microphone could not be opened. Close other programs that use it, and allow microphone access in the system's privacy settings.",
      { cause },
    );
  }
}
