import { dataResult } from '../../base/mcp-result.ts';
import { formatTime, writeWebVtt } from '../../transcript/write.ts';
import { audioUri } from '../resources.ts';
import { requireStopped } from '../spool.ts';
import { assemble } from '../transcription/assemble.ts';
import { afterCue, audioRef, recognitionOptions, settingsFrom, tool } from './tool.ts';

export const transcriptionTools = {
  transcribe_audio: tool(
    'Transcribes a recording to WebVTT, on this machine. A call that was cancelled or cut short resumes where it stopped.',
    { audio_ref: audioRef, ...recognitionOptions },
    async ({ audio_ref, ...options }, { spool, queue, recorder }, { signal, reportProgress }) => {
      await recorder.recover();
      const { audio_ref: ref, settings: last } = requireStopped(spool.get(audio_ref));
      const settings = settingsFrom(options, last);
      const attempt = (): { attempted_at: string } => ({ attempted_at: spool.now().toISOString() });
      const recording = spool.update(ref, { settings, ...attempt() });

      reportProgress(() => {
        const { state, done_seconds, total_seconds } = queue.status(recording);
        return { progress: done_seconds, total: total_seconds, message: state };
      });
      const checkpoint = await queue
        .transcribe(recording, settings, signal)
        .finally(() => spool.find(ref) && spool.update(ref, attempt()));

      const transcript = assemble(checkpoint.steps, recording.gaps);
      const { language, cues } = transcript;
      const { seconds } = checkpoint.position;
      const length = formatTime(seconds).slice(0, -4);
      return {
        content: [
          {
            type: 'text',
            text:
              cues.length > 0
                ? `Transcript of ${length} of audio: ${cues.length} cues, language ${language}.`
                : `No speech was found in ${length} of audio.`,
          },
          {
            type: 'resource',
            resource: { uri: audioUri(ref, 'transcript.vtt'), mimeType: 'text/vtt', text: writeWebVtt(transcript) },
          },
        ],
        structuredContent: { audio_ref: ref, language, seconds, cue_count: cues.length, model: settings.model },
      };
    },
  ),

  transcription_status: tool(
    'Says how far the transcription of a recording is, with the cues so far.',
    { audio_ref: audioRef, after_cue: afterCue },
    ({ audio_ref, after_cue }, { spool, queue, recorder }) => {
      const recording = recorder.current(spool.get(audio_ref));
      const { cues, ...status } = queue.status(recording);
      return dataResult({
        audio_ref: recording.audio_ref,
        ...status,
        cue_count: cues.length,
        cues: cues.slice(after_cue),
      });
    },
  ),
};
