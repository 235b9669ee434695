"""What `forget` reports, for those who have no command line at hand."""

from dataclasses import replace

from streamproc.receipt import ForgetReport
from streamproc.web.models import Receipt
from streamproc.wording import counted


def receipt(report: ForgetReport, dry_run: bool) -> Receipt:
    # The report's own lines on these advise options of the command. Problems have a list to themselves.
    remaining = replace(report, problems=(), unconfigured=(), similar_groups=(), unsearched=0).remaining()
    if report.unconfigured:
        remaining.append(f"anything in {' or '.join(report.unconfigured)}, if you use one, until cameras are watched")
    remaining += [
        f"Unknown {group}, who may look alike; if it is them, forget it too" for group in report.similar_groups
    ]
    if report.unsearched:
        remaining.append(f"{counted(report.unsearched, 'track')} of other people, in which the face was not looked for")
    return Receipt(
        dry_run=dry_run,
        name=report.name or None,
        erased=report.erased(),
        remaining=remaining,
        problems=list(report.problems),
    )
