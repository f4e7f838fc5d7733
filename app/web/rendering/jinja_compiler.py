"""Compiles templates into quicker code with the same output, since Jinja's calls and escaping cost more than the rest.

The code assumes that every template is autoescaped, and that no global function asks for Jinja's context.
"""

from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from jinja2.utils import missing

from app.web.rendering.markup import as_markup

# A part of the compiled templates' file names. Raise it with any change to the generated code.
VERSION = 1


class DirectMacro(Macro):
    """Skips Jinja's matching of arguments in a call that has only positional ones."""

    def __call__(self, *args: Any, **kwargs: Any) -> str:
        omitted = self._argument_count - len(args)
        if kwargs or omitted < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return super().__call__(*args, **kwargs)
        return as_markup(self._func(*args, *(missing,) * omitted) if omitted else self._func(*args))


class DirectCodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        # `escape` and `Macro` replace the names that the generated module has imported from Jinja.
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import DirectMacro as Macro")
        self.writeline("from app.web.rendering.markup import escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
