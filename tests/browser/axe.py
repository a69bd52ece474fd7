"""axe-core's WCAG 2.2 A and AA rules, by day and by night."""

import pytest

from tests.support.programs import skip_for_want_of
from tests.support.server import ROOT

AXE = ROOT / "rooms" / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async (only) => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly: only ?? tags, resultTypes: ["violations"], preload: false };
  const { violations, passes } = await axe.run(options);
  if (passes.length === 0) throw new Error("axe-core checked nothing");
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""
# Night changes only colours, so only the rules about colour are run again.
SCHEMES = {"light": None, "dark": ["color-contrast", "link-in-text-block"]}


@pytest.fixture
def audit():
    """`audit(page, what)`. All that it finds fails the test at the end."""
    if not AXE.exists():
        skip_for_want_of("npm")
    found = []

    def run(page, what):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        for scheme, rules in SCHEMES.items():
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            found.extend(f"{what}, {scheme}: {fault}" for fault in page.evaluate(RUN, rules))

    yield run
    assert not found, "\n".join(found)
