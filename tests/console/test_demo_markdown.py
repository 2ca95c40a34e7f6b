"""Discord's markdown on the demo's page, and the page's wording."""

import re
from html import escape, unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from console.live_page.markdown import to_html
from language import catalog
from tests.console.demo_page import ROOT

NAMES = {"@1": "@<Alex>", "#2": "#games"}
OUTSIDE = 'target="_blank" rel="noopener noreferrer"'


def html(text):
    return to_html(text, NAMES, "unknown")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**a** *b* __c__ ~~d~~", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s>"),
        ("`<@1> *a*`", "<code>&lt;@1&gt; *a*</code>"),
        ("a ||*b*||", 'a <span class="spoiler" tabindex="0"><em>b</em></span>'),
        ("<@1>", '<span class="mention">@&lt;Alex&gt;</span>'),
        ("<@!9>", '<span class="mention">@unknown</span>'),
        ("<#2>", '<a class="mention" href="#2">#games</a>'),
        ("https://discord.com/channels/7/2/3", '<a class="mention" href="#2/3">#games › 💬</a>'),
        ("[go](https://discord.com/channels/7/2)", '<a class="mention" href="#2">go</a>'),
        ("<t:60:R>", '<time data-at="60" data-style="R"></time>'),
        ("https://a.test/b_c_", f'<a href="https://a.test/b_c_" {OUTSIDE}>https://a.test/b_c_</a>'),
        (r"\*a\* \<@1\> https\://a\.test", "*a* &lt;@1&gt; https://a.test"),
        ("a\n\n    b\n---", "a\n\n    b\n---"),
    ],
)
def test_within_a_paragraph(text, shown):
    assert html(text) == f"<p>{shown}</p>"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("## a\n-# b\nc", "<h2>a</h2><small>b</small><p>c</p>"),
        ("- a\n- b\nc", "<ul><li>a</li><li>b</li></ul><p>c</p>"),
        ("2. a\n3. b", '<ol start="2"><li>a</li><li>b</li></ol>'),
        ("> > a\nb", "<blockquote><p>&gt; a</p></blockquote><p>b</p>"),
        ("a\n```py\n# <b>\n```", "<p>a</p><pre># &lt;b&gt;</pre>"),
    ],
)
def test_blocks_end_with_their_line(text, shown):
    assert html(text) == shown


@pytest.mark.parametrize(
    "text", ["<b onclick='x()'>a</b>", "&lt;", "[a](javascript:x())", "<javascript:x()>", "#a"]
)
def test_text_stays_text(text):
    assert html(text) == f"<p>{escape(text)}</p>"


PIECES = [*"<>\"'&\\[]()`*_\n ", "||", "```", "> ", "- ", "<@1>", "<#2>", "<t:1>", "<img src=x>"]


@given(st.lists(st.sampled_from([*PIECES, "https://a.test/", "javascript:", "onclick=", "a"])))
def test_no_mixture_makes_markup_of_its_own(pieces):
    tags = "p strong em u s code pre span a time ul li blockquote"
    attributes = "class tabindex href target rel data-at data-style"

    class Check(HTMLParser):
        def handle_starttag(self, tag, found):
            assert tag in tags.split()
            assert set(dict(found)) <= set(attributes.split())
            assert unescape(dict(found).get("href", "#")).startswith(("#", "https://"))

    Check().feed(html("".join(pieces)))


def test_the_page_uses_all_its_wording_and_no_other():
    folder = ROOT / "console" / "live_page"

    def found(pattern, files):
        texts = (path.read_text(encoding="utf-8") for path in folder.glob(files))
        return {key for text in texts for key in re.findall(pattern, text)}

    def keys(prefix):
        return {key.removeprefix(prefix) for key in catalog("en") if key.startswith(prefix)}

    used = found(r'(?:word\(|data-(?:text|label|aria)=)"(\w+)"', "static/*")
    assert used == keys("demo.page.")
    refusals = found(r'(?:Refusal\("|whole else "|demo\.refused\.)(\w+)"', "**/*.py")
    assert refusals == keys("demo.refused.")
