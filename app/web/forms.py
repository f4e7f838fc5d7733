"""The fields of posted forms."""

from typing import Annotated

from fastapi import Form

FormText = Annotated[str, Form()]
