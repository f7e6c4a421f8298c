"""Tunes a general head on a little speech, and refits its rejection weights."""

import logging
from collections.abc import Sequence

import torch

from purport.acoustic.head import HeadFiles
from purport.acoustic.models import Models
from purport.acoustic.profiles import Profile
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.training.augment import Augmenter
from purport.training.calibration import recalibrated
from purport.training.features import augmented_samples
from purport.training.fit import fit
from purport.training.model import PhoneHead
from purport.training.speech import Utterance

_COPIES = 4  # differently distorted; each epoch takes the next
_RATE = 1e-3
# The tuned weights are drawn back towards the general ones, which alone know recorded speech.
_TUNED_SHARE = 0.6
_CALIBRATED = 80  # utterances; each costs several searches and decoder calls
_REPORT_EVERY = 50
_log = logging.getLogger(__name__)


def tuned_head(
    profile: Profile,
    taught: Sequence[Utterance],
    aside: Sequence[Utterance],
    noises: Sequence[Samples],
) -> HeadFiles:
    torch.set_num_threads(1)
    _log.info("Distorting and encoding the speech.")
    augmenter = Augmenter(noises, [utterance.samples for utterance in taught], seed=0)
    encoder, samples = Models(profile).encoder, []
    for sample in augmented_samples(taught, augmenter, encoder, profile.window, _COPIES):
        samples.append(sample)
        if len(samples) % _REPORT_EVERY == 0:
            _log.info("Encoded %d of about %d sentences.", len(samples), len(taught))
    files = HeadFiles.read(profile)
    _log.info("Tuning the head.")
    head = fit(samples, _COPIES, PhoneHead.read(files.weights), _RATE)
    with torch.no_grad():
        general = PhoneHead.read(files.weights)
        for tuned, first in zip(head.parameters(), general.parameters(), strict=True):
            tuned.lerp_(first, 1 - _TUNED_SHARE)
    files = files._replace(weights=head.stored())
    _log.info("Refitting rejection.")
    noisy = [Utterance(each.text, augmenter.distort(each.samples)) for each in aside[:_CALIBRATED]]
    sounds = [augmenter.noise(2 * SAMPLE_RATE) for _ in range(len(noisy) // 4)]
    return files._replace(calibration=recalibrated(Models(profile, 1, [files]), noisy, sounds))
