"""Measure a web page against its design.

    async with Engine("my-site") as engine:
        result = await comp_diff(engine, CompDiffRequest(comp="comp.png", target="localhost:5173"))

The names exported here are the public interface. They load on first use, so that a server starts quickly.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from makeready.calls.apply_changes import apply_changes as apply_changes
    from makeready.calls.build_phase_status import build_phase_status as build_phase_status
    from makeready.calls.check_screens import check_screens as check_screens
    from makeready.calls.comp_diff import comp_diff as comp_diff
    from makeready.calls.extract_brand import extract_brand as extract_brand
    from makeready.calls.inspect_evidence import inspect_evidence as inspect_evidence
    from makeready.calls.make_plate import make_plate as make_plate
    from makeready.calls.perception_step import perception_step as perception_step
    from makeready.calls.recheck import recheck as recheck
    from makeready.calls.review import write_review as write_review
    from makeready.calls.spec_grid import spec_grid as spec_grid
    from makeready.calls.verify_target import verify_target as verify_target
    from makeready.engine import Engine as Engine
    from makeready.errors import MakereadyError as MakereadyError
    from makeready.models.apply_changes import ApplyChangesRequest as ApplyChangesRequest
    from makeready.models.apply_changes import ApplyChangesResult as ApplyChangesResult
    from makeready.models.brand import ExtractBrandRequest as ExtractBrandRequest
    from makeready.models.brand import ExtractBrandResult as ExtractBrandResult
    from makeready.models.comp_diff import CompDiffRequest as CompDiffRequest
    from makeready.models.comp_diff import CompDiffResult as CompDiffResult
    from makeready.models.evidence import InspectEvidenceRequest as InspectEvidenceRequest
    from makeready.models.evidence import InspectEvidenceResult as InspectEvidenceResult
    from makeready.models.perception_step import PerceptionStepRequest as PerceptionStepRequest
    from makeready.models.perception_step import PerceptionStepResult as PerceptionStepResult
    from makeready.models.perception_step import RecheckRequest as RecheckRequest
    from makeready.models.perception_step import RecheckResult as RecheckResult
    from makeready.models.phases import BuildPhaseRequest as BuildPhaseRequest
    from makeready.models.phases import BuildPhaseResult as BuildPhaseResult
    from makeready.models.plates import MakePlateRequest as MakePlateRequest
    from makeready.models.plates import MakePlateResult as MakePlateResult
    from makeready.models.screens import CheckScreensRequest as CheckScreensRequest
    from makeready.models.screens import CheckScreensResult as CheckScreensResult
    from makeready.models.spec import RegionChange as RegionChange
    from makeready.models.spec import SpecGridRequest as SpecGridRequest
    from makeready.models.spec import SpecGridResult as SpecGridResult
    from makeready.models.verification import VerifyTargetRequest as VerifyTargetRequest
    from makeready.models.verification import VerifyTargetResult as VerifyTargetResult

# onnxruntime, which runs the OCR, would report to its maker and store a device id. It reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_MODULES = {
    "ApplyChangesRequest": "models.apply_changes",
    "ApplyChangesResult": "models.apply_changes",
    "BuildPhaseRequest": "models.phases",
    "BuildPhaseResult": "models.phases",
    "CheckScreensRequest": "models.screens",
    "CheckScreensResult": "models.screens",
    "CompDiffRequest": "models.comp_diff",
    "CompDiffResult": "models.comp_diff",
    "Engine": "engine",
    "ExtractBrandRequest": "models.brand",
    "ExtractBrandResult": "models.brand",
    "InspectEvidenceRequest": "models.evidence",
    "InspectEvidenceResult": "models.evidence",
    "MakePlateRequest": "models.plates",
    "MakePlateResult": "models.plates",
    "MakereadyError": "errors",
    "PerceptionStepRequest": "models.perception_step",
    "PerceptionStepResult": "models.perception_step",
    "RecheckRequest": "models.perception_step",
    "RecheckResult": "models.perception_step",
    "RegionChange": "models.spec",
    "SpecGridRequest": "models.spec",
    "SpecGridResult": "models.spec",
    "VerifyTargetRequest": "models.verification",
    "VerifyTargetResult": "models.verification",
    "apply_changes": "calls.apply_changes",
    "build_phase_status": "calls.build_phase_status",
    "check_screens": "calls.check_screens",
    "comp_diff": "calls.comp_diff",
    "extract_brand": "calls.extract_brand",
    "inspect_evidence": "calls.inspect_evidence",
    "make_plate": "calls.make_plate",
    "perception_step": "calls.perception_step",
    "recheck": "calls.recheck",
    "spec_grid": "calls.spec_grid",
    "verify_target": "calls.verify_target",
    "write_review": "calls.review",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'makeready' has no attribute {name!r}")
    return getattr(import_module(f"makeready.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULES)
