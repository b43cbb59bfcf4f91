slug: audio-transcription-agent
name: Audio transcription
description: Fetches one recording, has it transcribed, and saves the transcript, a summary and, if audio is kept, the audio.
program: audio-transcription

tools: [ask_user, deposit_artifact]

# These tools are on the flow's list as well, so another server needs changing only here.
audio:
  server: audio-mcp
  get_audio: get_audio
  transcribe_audio: transcribe_audio

# On demand, with the payload {site, shift, audio_ref, consent_basis}.
schedule_config: null

# To fetch one shift's recording every day instead, under a standing consent basis:
#
# schedule_config:
#   type: cron
#   expr: '15 22 * * *'
#   timezone: Europe/Berlin
#   payload:
#     site: nord
#     shift: late
#     audio_ref: nord/late
#     consent_basis: works-agreement-2026-03
