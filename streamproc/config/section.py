"""What every part of the configuration shares."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo, model_validator


class Section(BaseModel):
    """An unknown key is a mistake. A key with no value counts as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None or key not in cls.model_fields}


def beside_config(path: Path | str, info: ValidationInfo) -> Path:
    """A relative path starts from the configuration's folder."""
    return Path(os.path.abspath(Path((info.context or {}).get("folder", "")) / os.path.expanduser(path)))


FilePath = Annotated[Path, AfterValidator(beside_config)]
