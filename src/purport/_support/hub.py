"""Fetches pretrained models by name, at a pinned revision."""

import contextlib
import hashlib
import os
from pathlib import Path

from purport.errors import ModelError
from purport.files import cache_folder


def download(repository: str, revision: str, name: str) -> Path:
    """The path of one whole file of a repository.

    A copy in the hub's own cache is used. A new one goes there too, unless `PURPORT_CACHE` is set.
    """
    own = cache_folder() / "hub" if os.environ.get("PURPORT_CACHE") else None
    if own:
        os.environ.setdefault("HF_XET_CACHE", str(own / "xet"))
    import huggingface_hub as hub

    for folder in dict.fromkeys((own, None)):
        with contextlib.suppress(OSError):
            kept = hub.try_to_load_from_cache(repository, name, folder, revision)
            if isinstance(kept, str) and _is_whole(Path(kept)):
                return Path(kept)
    try:
        # With no network this fails at once, where the download would retry aloud for 20 s.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=revision))
        return Path(
            hub.hf_hub_download(
                repository, name, revision=revision, cache_dir=own, force_download=True
            )
        )
    except Exception as error:  # the hub's errors and its HTTP client's share no narrower root
        raise ModelError(
            f"cannot download {name} of {repository} from huggingface.co "
            f"({type(error).__name__}). Connect to the network once and run `purport download`, "
            f"or run that on another machine and copy its cache to {cache_folder()}."
        ) from error


def _is_whole(path: Path) -> bool:
    """The hub links to a file that is named by its SHA-256, or if it is small by Git's hash."""
    if not path.is_symlink():
        return True
    name = path.readlink().name
    as_git = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    digest = as_git if len(name) == 2 * as_git.digest_size else hashlib.sha256()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == name
