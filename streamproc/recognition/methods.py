"""From a `Choice` to a trained recogniser. A method's libraries load only when it is chosen."""

from streamproc.choice import Choice
from streamproc.errors import TooLittleDataError
from streamproc.recognition.direct import DirectRecogniser
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Model, Recogniser


def train(choice: Choice, samples: Evidence | None, reference: Evidence | None) -> Model:
    """Both hold `choice.features`, and no person is in both. Raises `TooLittleDataError`."""
    if choice.method == "direct":
        return {}
    if reference is None:
        raise needs_reference(choice)
    if choice.method == "rb":
        from streamproc.recognition import rb

        return rb.train(reference, choice.features, choice.similarity)
    from streamproc.recognition import ensemble

    return ensemble.train(samples, reference, choice.features, choice.views) if samples else {}


def recogniser(choice: Choice, model: Model, samples: Evidence) -> Recogniser:
    if choice.method == "rb":
        from streamproc.recognition import rb

        return rb.RBRecogniser(model, samples)
    if choice.method == "ensemble":
        from streamproc.recognition import ensemble

        return ensemble.EnsembleRecogniser(model)
    if choice.features == "sface":
        return DirectRecogniser(samples)
    from streamproc.recognition.direct_handmade import HandmadeRecogniser

    return HandmadeRecogniser(choice.features, samples)


def needs_reference(choice: Choice) -> TooLittleDataError:
    return TooLittleDataError(
        f"The {choice.method} method needs a reference set. Build one with `streamproc reference build DIR`."
    )
