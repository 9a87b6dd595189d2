"""What all the models share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

#: The position of a concept or an instance in the class, from 0.
Index = Annotated[int, Field(ge=0)]


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)
