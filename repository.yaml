# Makes this a repository of Home Assistant add-ons.
name: Purport
