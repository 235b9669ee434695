"""Figure 8: the time from LBP features to an RB descriptor, one face at a time, on one core."""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import kafai_methods as shared
from benchmarks.harness import report
from benchmarks.kafai_cfp import SIMILARITIES
from streamproc.evaluation import plots
from streamproc.recognition import rb
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.rb import first_level
from streamproc.recognition.rb.recogniser import describe
from streamproc.recognition.recogniser import Model
from streamproc.recognition.subsets import crops_where

PEOPLE, VIEWS = 500, 13
ROUNDS, ROUND_S = 5, 0.4


def run(seed: int) -> None:
    shared.heading(f"Figure 8: descriptors a second from LBP, with {PEOPLE} reference people of {VIEWS} views")
    # CFP has too few people, so its photos are dealt out again: the time does not depend on whose they are.
    photos = shared.cfp("lbp", shared.CFP_PEOPLE)
    rows = np.random.default_rng(seed).integers(len(photos.owners), size=PEOPLE * VIEWS)
    reference = crops_where(photos, rows)._replace(owners=np.repeat(np.arange(PEOPLE), VIEWS))
    whitened = rb.train(reference, "lbp", "pca-cosine")
    report("Figure 8: pca-cosine, whitened", _rate(whitened, photos), least=2000)
    milliseconds = []
    for similarity in SIMILARITIES:
        rate = _rate(first_level.fit(reference, similarity), photos)
        report(f"Figure 8: {similarity}", rate, least=2000 if similarity == "pca-cosine" else None)
        milliseconds.append(1000 / rate)
    title = "Figure 8: the time for one RB descriptor"
    png = plots.bars(SIMILARITIES, {"LBP": milliseconds}, title=title, y_label="Milliseconds", percent=False)
    shared.save_plot("figure-8", png)


def _rate(model: Model, photos: Evidence) -> float:
    """The median of several rounds."""
    rates = []
    with threadpool_limits(1):
        for _ in range(ROUNDS):
            started, done = time.process_time(), 0
            while (elapsed := time.process_time() - started) < ROUND_S:
                row = done % len(photos.owners)
                describe(model, crops_where(photos, slice(row, row + 1)))
                done += 1
            rates.append(done / elapsed)
    return float(np.median(rates))
