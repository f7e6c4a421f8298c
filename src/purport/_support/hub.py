"""Fetches pretrained models by name, at a pinned revision."""

from pathlib import Path

from purport.errors import ModelError
from purport.files import cache_folder


def download(repository: str, revision: str, name: str) -> Path:
    """The path of one file of a repository, in the hub's own cache."""
    import huggingface_hub as hub

    try:
        if not hub.try_to_load_from_cache(repository, name, revision=revision):
            # With no network this fails at once, where the download would retry aloud for 20 s.
            hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=revision))
        return Path(hub.hf_hub_download(repository, name, revision=revision))
    except Exception as error:  # the hub's errors and its HTTP client's share no narrower root
        raise ModelError(
            f"cannot download {name} of {repository} from huggingface.co "
            f"({type(error).__name__}). Connect to the network once and run `purport download`, "
            f"or run that on another machine and copy its cache to {cache_folder()}."
        ) from error
