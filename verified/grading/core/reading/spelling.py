"""From HTML, LaTeX and Unicode mathematics to one plain spelling, and from that to tokens.

Names of instances go through the same steps as answers, so the two meet whatever either contains.
"""

import html
import re
import unicodedata
from html.entities import html5
from typing import NamedTuple

_TAG = re.compile(
    r"</?(a|b|body|br|code|div|em|font|h[1-6]|html|i|li|ol|p|pre|span|strong|su[bp]|table|tbody"
    r"|td|tr|tt|u|ul)(?:\s[^<>]*=[^<>=]*|\s*/?)>",
    re.IGNORECASE,
)
_TAG_TEXT = {"<sub": "_", "<sup": "^", "<td": " "}
_BLOCKS = re.compile(r"br|div|h\d|li|p|pre|tr")
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{1,32};)")

_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_FONT = re.compile(r"\\(?:text\w{0,2}|math\w{2,3}|operatorname|mbox)\s*\{([^{}]*)\}")
_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
_LAYOUT = re.compile(r"\\(left|right|[bB]igg?[lr]?|boxed|displaystyle|math\w{2,3})(?![a-zA-Z])")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)|\$", re.DOTALL)
_COMMANDS = {
    **dict.fromkeys("()[]!", ""),
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["emptyset", "varnothing"], "∅"),
    **dict.fromkeys(["dots", "ldots", "cdots"], "..."),
    **dict.fromkeys(["mapsto", "to", "rightarrow", "Rightarrow", "longrightarrow"], "→"),
    **{kept: kept for kept in [*"{}_&#%", "min", "max", "dim"]},
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "approx": "≈",
    "in": "∈",
    "notin": "∉",
    "cup": "∪",
    "oplus": "+",
    "ominus": "-",
    "lbrace": "{",
    "rbrace": "}",
    "langle": "(",
    "rangle": ")",
    "times": "x",
    "\\": "\n",
}

_SYMBOLS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒", "-"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‘’‚`", "'"),
        **dict.fromkeys("↦⟶⇒", "→"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", ""),
        **dict.fromkeys("⟨〈", "("),
        **dict.fromkeys("⟩〉", ")"),
        **dict.fromkeys("⊕➕", "+"),
        **dict.fromkeys("⊖➖", "-"),
        "、": ",",
        "。": ".",
        "×": "x",
        "⁄": "/",
        "\r": "\n",
    }
)
# NFKC would turn 2² into 22 and 2½ into 21/2, so these are set apart first.
_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
_LOWERED = re.compile("[₀-₉₊₋]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FENCE = re.compile(r"^```\w*$|```", re.MULTILINE)
#: A pair such as <x1,+>, but not the middle of `age<30, weight>5`.
_ANGLED = re.compile(r"(?<!\w)<(?! )([^<>\n,;]*[,;][^<>\n]*)(?<! )>(?!\w)")
_TOKEN = re.compile(r"\d+\.\d+(?!\w)|\w+|\.{2,}|->|=>|:=|\n|\S")


class Token(NamedTuple):
    word: str  # In lower case.
    start: int
    end: int


def without_html(text: str) -> str:
    """What a browser would show of an editor's markup. `age<30` and `x1&x2` are left alone."""

    def tag(match: re.Match[str]) -> str:
        name = match[1].lower()
        if _BLOCKS.fullmatch(name):
            return "\n"
        return _TAG_TEXT.get(match[0][: len(name) + 1].lower(), "")

    def entity(match: re.Match[str]) -> str:
        return html.unescape(match[0]) if match[1][0] == "#" else html5.get(match[1], match[0])

    return _ENTITY.sub(entity, _TAG.sub(tag, text))


def _without_latex(text: str) -> str:
    text = _SCRIPT.sub(r"\1\2", _FONT.sub(r"\1", _FRACTION.sub(r"\1/\2", text)))
    text = _LAYOUT.sub("", text).replace("{,}", ",")
    return _COMMAND.sub(lambda match: _COMMANDS.get(match[1], match[0]) if match[1] else "", text)


def plain(text: str) -> str:
    text = _ANGLED.sub(r"(\1)", _without_latex(without_html(_FENCE.sub("", text))))
    text = _VULGAR.sub(r" \g<0>", _LOWERED.sub(r"_\g<0>", _RAISED.sub(r"^\g<0>", text)))
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).strip()
    # Spreadsheets and Moodle put an apostrophe before text that looks like a formula.
    if text[:2] in ("'+", "'-", "'=", "'@") and text.count("'") % 2:
        text = text[1:]
    return re.sub(r"[_^](?=[+-])", "", text)


def tokens(text: str) -> list[Token]:
    return [Token(match[0].casefold(), *match.span()) for match in _TOKEN.finditer(text)]


def excerpt(text: str, length: int = 60) -> str:
    """Someone's text, made short and safe to print on one line."""
    line = "".join(c if c.isprintable() else " " for c in text[: length + 1].strip())
    return line if len(text) <= length else line[:length] + "…"
