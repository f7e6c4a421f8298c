"""Batch work, in local processes or on a Dask cluster."""

from purport.batch.executor import IN_PROCESS, Executor

__all__ = ["IN_PROCESS", "Executor"]
