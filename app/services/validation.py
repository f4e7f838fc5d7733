"""Translatable messages for schema validation errors; pydantic's own cannot be translated."""

from app.domain.errors import Reason, Refusal, translatable


class ValidationReason(Reason):
    MISSING = translatable("it is missing")
    INT_TYPE = translatable("should be a whole number")
    STRING_TYPE = translatable("should be text")
    BOOL_TYPE = translatable("should be true or false")
    LIST_TYPE = translatable("should be a list")
    DICT_TYPE = translatable("should be an object")
    OTHER = translatable("that value is not possible")


def cause_of(error_type: str) -> Refusal:
    name = "DICT_TYPE" if error_type == "model_type" else error_type.upper()
    return Refusal(ValidationReason.__members__.get(name, ValidationReason.OTHER))
