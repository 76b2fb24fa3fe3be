# For Socket Mode. `deskhand manifest slack --url …` prints the one for events over HTTP.
display_information:
  name: Deskhand
  description: Answers questions, with sources.
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Deskhand
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - chat:write
      - files:read  # For the pictures that people send.
      - im:history
      - channels:history  # These two are for follow-ups in a thread, which need no mention.
      - groups:history
      - channels:read  # These three tell whether other companies are in a channel when a schedule is due there.
      - groups:read
      - mpim:read
      - users:read
      - users:read.email  # For documents that are shared with e-mail addresses.
      - usergroups:read
settings:
  event_subscriptions:
    bot_events: [app_mention, message.im, message.channels, message.groups]
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
