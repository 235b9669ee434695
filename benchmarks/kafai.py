"""Kafai et al.'s tables and figures on the public data sets. The second column holds the paper's figures."""

from benchmarks import kafai_cfp, kafai_controls, kafai_fusion, kafai_lfw, kafai_pointing, kafai_speed


def run(seed: int) -> None:
    for part in (kafai_pointing, kafai_controls, kafai_cfp, kafai_lfw, kafai_fusion, kafai_speed):
        part.run(seed)
