"""A comparison as one HTML page, which needs no script and no other file."""

from purport.evaluation.report.page import html_report

__all__ = ["html_report"]
