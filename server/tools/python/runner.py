"""Runs a program under the allow-list, and says in a few words how it ended."""

import ast
import gc
import json
import types

from allow_list import FILE, Refused, fresh_namespace, guarded_tree

MAX_OUTPUT = 2000
MAX_DETAIL = 600
MAX_VALUE = 80
DECODERS = {"int": int, "float": float, "plain": lambda value: value}


def shorten(text, limit):
    return text if len(text) <= limit else text[: limit - 1] + "…"


class Output:
    def __init__(self):
        self.text = ""

    def print(self, *values, sep=" ", end="\n", flush=False):
        if len(self.text) <= MAX_OUTPUT:
            self.text += (sep.join(map(str, values)) + end)[: MAX_OUTPUT + 1]


def compile_program(source, echo):
    """The statements, and apart from them the last expression if its value is wanted."""
    tree = guarded_tree(source)
    last = None
    if echo and tree.body and isinstance(tree.body[-1], ast.Expr):
        last = compile(ast.Expression(tree.body.pop().value), FILE, "eval")
    return compile(tree, FILE, "exec"), last


def last_step(error):
    """The innermost traceback entry that lies in the program."""
    found, step = None, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            found = step
        step = step.tb_next
    return found


def show(convert, value):
    """`str` and `repr` run the program's own code, which may fail in turn."""
    try:
        return convert(value)
    except (Exception, Refused):
        return f"<{type(value).__name__}>"


def is_data(value):
    return not callable(value) and not isinstance(value, types.ModuleType)


class Assertions:
    """Finds the source and the names of a failed assertion, parsing only when one first fails."""

    def __init__(self, source):
        self.source = source
        self.nodes = None

    def at(self, line, column):
        if self.nodes is None:
            nodes = ast.walk(ast.parse(self.source))
            self.nodes = [node for node in nodes if isinstance(node, (ast.Assert, ast.Raise))]
        started = (node for node in self.nodes if (node.lineno, node.col_offset) <= (line, column))
        return max(started, key=lambda node: (node.lineno, node.col_offset))

    def explain(self, error, step):
        frame = step.tb_frame
        line, _, column, _ = list(frame.f_code.co_positions())[step.tb_lasti // 2]
        node = self.at(line, column)
        scope = {**frame.f_globals, **frame.f_locals}
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        names.sort(key=lambda each: (each.lineno, each.col_offset))
        values = [
            f"{name} = {shorten(show(repr, scope[name]), MAX_VALUE)}"
            for name in dict.fromkeys(each.id for each in names)
            if name in scope and is_data(scope[name])
        ]
        text = shorten(" ".join(ast.get_source_segment(self.source, node).split()), MAX_DETAIL // 2)
        detail = f"line {node.lineno}: {text}"
        if values:
            detail += f" with {', '.join(values)}"
        message = show(str, error)
        return detail if message in text else f"{detail} ({message})"


def describe(error, assertions):
    step = last_step(error)
    if isinstance(error, AssertionError) and step and not step.tb_next:
        return "failed", assertions.explain(error, step)
    if isinstance(error, MemoryError):
        return "error", "the program ran past the memory limit"
    if isinstance(error, SyntaxError):
        return "error", f"line {error.lineno}: {type(error).__name__}: {error.msg}"
    where = f"line {step.tb_lineno}: " if step else ""
    kind = "not allowed" if isinstance(error, Refused) else type(error).__name__
    return "error", f"{where}{kind}: {show(str, error)}"


def run(request_json):
    """Yields one JSON result for each case. The time limit arrives as a KeyboardInterrupt."""
    request = json.loads(request_json)
    assertions = Assertions(request["code"])
    program = None
    for case in request["cases"]:
        output = Output()
        values = {name: DECODERS[kind](value) for name, kind, value in case}
        namespace = fresh_namespace(values, output.print)
        status, detail = "passed", ""
        try:
            program = program or compile_program(request["code"], request["echo"])
            statements, last = program
            exec(statements, namespace)
            if last and (value := eval(last, namespace)) is not None:
                output.print(repr(value))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            status, detail = describe(error, assertions)
        finally:
            # Finalisers run now, within this program's time, and never during the next one.
            value = None
            namespace.clear()
            gc.collect()
        yield json.dumps(
            {
                "status": status,
                "detail": shorten(detail, MAX_DETAIL),
                "output": shorten(output.text, MAX_OUTPUT),
            }
        )


# Keeps the interpreter's own objects out of every later collection, which makes those quick.
gc.freeze()
