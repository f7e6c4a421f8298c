"""Progress is logged under `purport`. A command shows it on standard error."""

import logging


def show_progress() -> None:
    logger = logging.getLogger("purport")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
