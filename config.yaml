# The Home Assistant add-on. The Supervisor builds the Dockerfile beside this file, and that needs
# the source, so the add-on's folder is the whole repository. Its scripts are in addon/.
name: Purport
slug: purport
version: 0.1.0
description: Offline speech to text and a conversation agent that refuse what they are not sure of
arch: [amd64, aarch64]
homeassistant_api: true
discovery: [wyoming]
map:
  - {type: homeassistant_config, read_only: true, path: /homeassistant}
ports:
  10300/tcp: null
ports_description:
  10300/tcp: Wyoming, which has no authentication. Home Assistant needs no port here.
backup_exclude: [cache]
options:
  profile: accurate
  pass_through: false
schema:
  profile: list(accurate|fast)
  pass_through: bool
  language: str?
