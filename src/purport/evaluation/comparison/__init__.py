"""Builds several configurations from the same data, and compares them on the same utterances."""

from purport.evaluation.comparison.comparing import compare
from purport.evaluation.comparison.experiment import Configuration, Experiment, Run
from purport.evaluation.comparison.experiment_file import read_experiment
from purport.evaluation.comparison.results import Comparison

__all__ = ["Comparison", "Configuration", "Experiment", "Run", "compare", "read_experiment"]
