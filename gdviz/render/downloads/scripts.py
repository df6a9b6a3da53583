"""Short programs that reproduce a run of plain batch descent.

The only text of the user's that enters them is a parsed formula, and symbols made safe.
"""

from gdviz.problems.curve import Curve
from gdviz.problems.function import Function
from gdviz.problems.linear import LinearFit
from gdviz.render.downloads.fitting import CurveScript, LineScript, MatrixScript
from gdviz.render.downloads.languages import NUMPY, OCTAVE, R
from gdviz.render.downloads.script import FunctionScript
from gdviz.state.experiment import Experiment

SCRIPTS = {"descent.py": NUMPY, "descent.R": R, "descent.m": OCTAVE}
LANGUAGES = {name: language.label for name, language in SCRIPTS.items()}


def script_for(experiment: Experiment, name: str) -> str:
    run, language = experiment.run, SCRIPTS[name]
    problem = run.problem
    if not run.method.is_plain(problem.count):
        raise ValueError("A script is offered for plain batch descent only")
    if isinstance(problem, Function):
        return FunctionScript(language, run, problem).text()
    if isinstance(problem, Curve):
        return CurveScript(language, run, problem).text()
    assert isinstance(problem, LinearFit)
    return (LineScript if problem.size == 2 else MatrixScript)(language, run, problem).text()
