"""What a program may import, call, read and change. The process's restrictions lie beneath it."""

import _string
import ast
import builtins
import functools
import sys
import types

FILE = "<program>"
PROGRAM = "__main__"


class Refused(BaseException):
    """Not an Exception, so that a program's own `except Exception` cannot hide the reason."""


# None stands for every public name. Left out are the names that evaluate text, reach attributes
# by name, or are objects that one program could change for the next.
MODULES = {
    "bisect": None,
    "cmath": None,
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "decimal": "Context Decimal DecimalException DivisionByZero Inexact InvalidOperation "
    "getcontext localcontext setcontext ROUND_CEILING ROUND_DOWN ROUND_FLOOR "
    "ROUND_HALF_DOWN ROUND_HALF_EVEN ROUND_HALF_UP ROUND_UP",
    "fractions": "Fraction",
    "functools": "cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps",
    "heapq": None,
    "itertools": None,
    "math": None,
    "operator": "abs add and_ eq floordiv ge gt itemgetter le lt mod mul ne neg not_ or_ pow "
    "sub truediv xor",
    "random": "choice choices gauss randint random randrange sample seed shuffle uniform",
    "statistics": None,
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits",
    "typing": "Any Callable Dict Iterable List Optional Sequence Set Tuple Union",
}

BUILTINS = """
    abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict divmod
    enumerate filter float format frozenset hash hex id int isinstance issubclass iter len list
    map max min next object oct ord pow property range repr reversed round set slice sorted
    staticmethod str sum super tuple type zip NotImplemented __build_class__
    ArithmeticError AssertionError AttributeError Exception IndexError KeyError LookupError
    NameError NotImplementedError OverflowError RecursionError RuntimeError StopIteration
    TypeError ValueError ZeroDivisionError
""".split()

OPERATORS = {
    f"__{name}__"
    for name in """
        abs add bool contains eq float floordiv ge getitem gt hash int iter le len lt mod mul ne
        neg next pow radd repr rmul rsub rtruediv setitem str sub truediv
    """.split()
}
TEMPLATE_METHODS = {"format", "format_map"}
PLAIN_TYPES = (bytearray, complex, dict, float, int, list, range, set, str, tuple)

# Harmless on any object, so reading them needs no check at run time.
PLAIN_ATTRIBUTES = (
    {name for kind in PLAIN_TYPES for name in dir(kind) if not name.startswith("_")}
    | {"args", "send", "setter", "_asdict", "_fields", "_make", "_replace"}
    | {"__class__", "__doc__", "__name__", *OPERATORS}
) - TEMPLATE_METHODS


class Module(types.ModuleType):
    """The allowed names of a module. A program never holds the module itself."""


def is_special(name):
    return name.startswith("__") and name.endswith("__")


def is_class(value):
    return issubclass(type(value), type)


def is_own(value):
    """Whether the program defined this class or function, or the class of this object."""
    defined = value if is_class(value) or type(value) is types.FunctionType else type(value)
    return defined.__module__ == PROGRAM


def check_template(template):
    for _, field, spec, _ in _string.formatter_parser(template):
        if field and "." in field:
            raise Refused("format() cannot read attributes here; use an f-string")
        if spec:
            check_template(spec)


def readable(owner, name):
    subject = owner.__self__ if type(owner) is super else owner
    kind = type(subject)
    public = not name.startswith("_")
    if kind is Module and public:
        return owner
    if name in TEMPLATE_METHODS and issubclass(kind, str):
        check_template(subject)
        return owner
    if name == "__init__" and is_own(kind):
        return owner

    def offers(holder):
        return holder.__module__ == PROGRAM or (public and holder.__module__ in MODULES)

    classes = kind.__mro__ + (subject.__mro__ if is_class(subject) else ())
    holders = [holder for holder in classes if name in vars(holder)]
    if name == "__init__" and is_class(subject) and type(owner) is not super:
        holders = [next(holder for holder in subject.__mro__ if name in vars(holder))]
    if all(map(offers, holders)) and (holders or is_own(subject) or offers(kind)):
        return owner
    raise Refused(f"the attribute {name} of {kind.__name__} objects is not available")


def writable(owner):
    decimal = sys.modules.get("decimal")
    if is_own(owner) or (decimal and type(owner) is decimal.Context):
        return owner
    raise Refused("a program can set attributes only on its own classes and objects")


# The originals set attributes on whatever they are given.
STAND_INS = {
    "total_ordering": lambda cls: functools.total_ordering(writable(cls)),
    "wraps": lambda wrapped: lambda wrapper: wrapper,
}


def check_import(name):
    if name not in MODULES:
        raise Refused(f"{name} cannot be imported; the modules are {', '.join(MODULES)}")


@functools.cache
def allowed_module(name):
    check_import(name)
    real = __import__(name)
    if name == "random":
        real.seed(0)
    names = MODULES[name].split() if MODULES[name] else getattr(real, "__all__", dir(real))
    module = Module(name)
    for each in names:
        if not each.startswith("_"):
            setattr(module, each, STAND_INS.get(each) or getattr(real, each))
    return module


def guarded_import(name, _globals=None, _locals=None, names=None, _level=0):
    # Only the interpreter passes a list, when it loads a helper of its own for huge integers.
    if type(names) is list:
        __import__(name)
        return None
    module = allowed_module(name)
    for each in names or ():
        if each != "*" and (each.startswith("_") or each not in vars(module)):
            raise Refused(f"{name}.{each} is not available")
    return module


# No source text can spell these names, so no program can rebind them.
GUARDS = {"<readable>": readable, "<writable>": writable}


class Guard(ast.NodeTransformer):
    """Refuses what the source alone rules out, and adds the checks that need the values."""

    def visit_Import(self, node):
        for alias in node.names:
            check_import(alias.name)
        return node

    def visit_ImportFrom(self, node):
        check_import("." * node.level + (node.module or ""))
        return node

    def visit_Name(self, node):
        if is_special(node.id) and node.id not in {"__name__", "__slots__", *OPERATORS}:
            raise Refused(f"the name {node.id} is not available")
        return node

    def visit_Attribute(self, node):
        self.generic_visit(node)
        reading = isinstance(node.ctx, ast.Load)
        if reading and node.attr in PLAIN_ATTRIBUTES:
            return node
        if is_special(node.attr) and not (reading and node.attr == "__init__"):
            raise Refused(f"the attribute {node.attr} is not available")
        guard = ast.Name("<readable>" if reading else "<writable>", ast.Load())
        name = [ast.Constant(node.attr)] if reading else []
        node.value = ast.Call(guard, [node.value, *name], [])
        return node

    def visit_ClassDef(self, node):
        self.generic_visit(node)
        # A class body looks in its own namespace first, and a metaclass can fill that.
        node.body.insert(0, ast.Global(list(GUARDS)))
        return node

    def visit_MatchClass(self, node):
        if node.patterns or node.kwd_patterns:
            raise Refused("a class pattern cannot read attributes here; use isinstance")
        return self.generic_visit(node)


def guarded_tree(source):
    return ast.fix_missing_locations(Guard().visit(ast.parse(source, FILE)))


ALLOWED_BUILTINS = {name: getattr(builtins, name) for name in BUILTINS}


def fresh_namespace(values, print_):
    # The only state in the allowed modules that a program can change.
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.DefaultContext.copy())
    if random := sys.modules.get("random"):
        random.seed(0)
    return {
        "math": allowed_module("math"),
        **values,
        **GUARDS,
        "__name__": PROGRAM,
        "__builtins__": {**ALLOWED_BUILTINS, "__import__": guarded_import, "print": print_},
    }
