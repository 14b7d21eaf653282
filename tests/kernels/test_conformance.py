"""A sample of ACATS, in the simulator. tests/conformance/acats.py runs all of it."""

import acats
import acats_suite
import pytest
from helpers import BINDGEN_BY_GNAT, IS_EVERY_BUILD, ROOT_BY_GNAT, write

SAMPLE_SIZE = 20 if IS_EVERY_BUILD else 2


@pytest.mark.parametrize("number", range(SAMPLE_SIZE))
@pytest.mark.parametrize("compiler", BINDGEN_BY_GNAT)
def test_a_sample_passes(compiler, number):
    test = acats_suite.sample(SAMPLE_SIZE, salt=compiler)[number]
    outcome = acats.outcome_of(test, BINDGEN_BY_GNAT[compiler], ROOT_BY_GNAT[compiler])
    assert outcome.is_as_expected, outcome


@pytest.mark.parametrize(
    ("statements", "verdict"),
    [
        pytest.param("Report.Result;", "passed", id="passing"),
        pytest.param('Report.Failed ("on purpose"); Report.Result;', "wrong result", id="failing"),
        pytest.param("null;", "wrong result", id="silent"),
        pytest.param("raise Program_Error;", "failed", id="raising"),
        pytest.param("delay 1.0;", "not built", id="refused"),
    ],
)
def test_the_runner_tells_the_verdicts_apart(tmp_path, statements, verdict):
    write(tmp_path, {"trial.ada": f"with Report; procedure Trial is begin {statements} end Trial;"})
    assert acats.outcome_of(tmp_path / "trial.ada").verdict == verdict


def test_what_is_known_not_to_pass_is_in_the_suite_and_gives_no_wrong_result():
    assert set(acats.not_passing()) <= {test.stem for test in acats_suite.candidates()}
    assert "wrong result" not in acats.not_passing().values()
