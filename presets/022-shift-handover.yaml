slug: shift-handover
name: Shift handover
description: Transcribes one recording and evaluates it at once. It reads only its own transcript, so it needs no grant.
program: shift-handover

tools: [search_artifacts, get_artifact, deposit_artifact, ask_user, request_approval]

audio:
  server: audio-mcp
  get_audio: get_audio
  transcribe_audio: transcribe_audio

evaluation:
  timeout_seconds: 86400
  max_bytes: null
  instructions: ''
  notify_source: false
  actions: []

# On demand, with the payload {site, shift, audio_ref, consent_basis}.
schedule_config: null
