slug: transcript-evaluation
name: Transcript evaluation
description: Reads the transcripts stored since its last run, and turns them into suggestions, approvals and a report.
program: transcript-evaluation

# Add action tools as SERVER/TOOL, for example tickets/create_task. With none, actions become suggestions.
tools: [search_artifacts, get_artifact, deposit_artifact, ask_user, request_approval, send_note]

evaluation:
  timeout_seconds: 86400 # until an undecided question or approval expires
  max_bytes: null # read whole transcripts
  instructions: '' # for a language model, where the site has one
  notify_source: false # send a note to the session that produced each transcript
  actions: [] # which tool takes which topics, and its arguments; empty suits tools like create_task(site, title, body)

schedule_config:
  type: cron
  expr: '0 * * * *'
  timezone: UTC
  payload:
    scope: own
    labels:
      site: ''
    kinds: [transcript]
    answers: {}
