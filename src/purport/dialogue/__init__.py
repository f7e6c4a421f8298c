"""Holds a conversation: asks for what a command lacks, confirms it, and takes corrections."""
