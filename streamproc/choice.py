"""Which recogniser to use: a method, and the features that it works on."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from streamproc.errors import UsageError

Method = Literal["direct", "rb", "ensemble"]
Features = Literal["sface", "lbp", "lgbp", "fplbp", "lgtf", "pixels"]
Similarity = Literal["pca-cosine", "chi-square", "pose-chi-square"]
Views = Literal["paper", "seven", "wide"]
DetectorName = Literal["yunet", "mediapipe"]

HISTOGRAMS = ("lbp", "lgbp", "fplbp")
"""The features that are histograms throughout, as the chi-square distance requires."""


@dataclass(frozen=True, slots=True)
class Choice:
    method: Method = "direct"
    features: Features = "sface"
    similarity: Similarity = "pca-cosine"
    """The first-level similarity of `rb`."""
    views: Views = "wide"
    """Those of `ensemble`: the paper's four (0 to -30 degrees), its seven, or wider ones out to profile."""

    def __post_init__(self) -> None:
        for name, kind in (("method", Method), ("features", Features), ("similarity", Similarity), ("views", Views)):
            if (value := getattr(self, name)) not in get_args(kind):
                raise UsageError(f"{value!r} is not a choice of {name}. Use one of {', '.join(get_args(kind))}.")
        if self.method == "rb" and self.similarity != "pca-cosine" and self.features not in HISTOGRAMS:
            raise UsageError(
                f"The {self.similarity} similarity compares histograms: {', '.join(HISTOGRAMS)}. "
                f"With {self.features}, use pca-cosine."
            )

    def changed(self, **parts: str | None) -> "Choice":
        """This choice, with those parts that are given. Parts that no longer apply return to their defaults."""
        given: dict[str, Any] = {name: value for name, value in parts.items() if value is not None}
        method = given.get("method", self.method)
        for part, owner in (("similarity", "rb"), ("views", "ensemble")):
            if method != owner and part in given:
                raise UsageError(f"--{part} is for --method {owner}, not {method}.")
        if method != "rb" or given.get("features", self.features) not in HISTOGRAMS:
            given.setdefault("similarity", Choice().similarity)
        if method != "ensemble":
            given["views"] = Choice().views
        return replace(self, **given)

    def __str__(self) -> str:
        variant = {"direct": "", "rb": f" ({self.similarity})", "ensemble": f" ({self.views} views)"}
        return f"{self.method} on {self.features}{variant[self.method]}"
