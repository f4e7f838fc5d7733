"""The table and its history on real screens, late in a game of four with a full hand and long names."""

import pytest

from tests.browser.screens import SCREENS, faults_on

FAULTY = """<body style="margin: 0; height: 2000px">
<p style="font-size: 11px">Small</p>
<p style="overflow: hidden; width: 20px; text-overflow: ellipsis">Massimiliano</p>
<p>Under</p><p style="margin-top: -34px">Over</p>
<p style="display: flex"><span>16</span><svg class="icon" width="20" height="20"></svg></p>
<button style="width: 60px; height: 20px">Low</button>
<p><button style="height: 30px">Covered</button></p><div style="position: relative; top: -50px; height: 40px"></div>
<p id="far" style="margin-top: 900px">Far</p>"""


@pytest.mark.slow
def test_each_kind_of_fault_is_found(new_page):
    page = new_page()
    page.goto("about:blank")
    page.set_content("<!doctype html>" + FAULTY)

    assert [fault.partition(": ")[2] for fault in faults_on(page, SCREENS[2], whole=["#far", "#none"])] == [
        "text of 11.0 px in <p > Small",
        "cut off: <p > Massimiliano",
        "<p > Under overlaps <p > Over",
        "<span > 16 touches <svg icon> ",
        "target of 60x20 px: <button > Low",
        "<button > Covered lies under <div > ",
        "#far needs scrolling",
        "#none is not shown",
        "the page scrolls",
    ]
