"""The responsive gate: the page can be used at every width."""

from collections.abc import Sequence

from makeready.models.offers import Offer
from makeready.models.repair import Repair
from makeready.models.usability import Standard
from makeready.phases.site import ADVANCING, Report, Site
from makeready.repair.patch import patch_css
from makeready.source.locate import locate, numbered_edits
from makeready.usability.check import check_usability, open_sweep
from makeready.usability.designed import Shown
from makeready.usability.picture import widths_picture

# Each was tried at every width, but against no picture.
CONFIDENCE = 0.8


async def check_widths(site: Site, comps: Sequence[Shown] = (), *, offers: bool = True) -> Report:
    """Unless it `offers` them by number, the repairs stand in the blockers as CSS."""
    report, standard = Report(), Standard()
    async with open_sweep(site.engine, site.target, site.capture, standard, site.viewport) as sweep:
        found = await check_usability(sweep, comps)
        report.pictures["widths.png"] = await widths_picture(sweep, found.faults)
        offered = found.edits if offers else []
        await sweep.resize(site.viewport.width)
        placements = await locate(sweep.page, site.engine.workspace, offered)
    listed = [each.public(blocks=True, offered=offered) for each in (*found.faults, *found.designed)]
    report.blockers = [each.line for each in listed if each.blocks]
    report.notes = found.notes + [each.line for each in listed if not each.blocks]
    if offered:
        report.repairs = [Repair(**dict(each), gain=0, confidence=CONFIDENCE) for each in numbered_edits(placements)]
        report.patch_css = patch_css(offered)
        report.offer = Offer(
            tool="comp_diff",
            caller=ADVANCING,
            target=sweep.page.target.label,
            viewport=str(site.viewport),
            capture=site.capture,
            usability=found.swept(standard),
            placements=placements,
        )
    return report
