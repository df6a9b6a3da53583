"""One plain sentence for each term and control. Help lists them, and the page shows each in place.

A key that is a setting's name explains that setting's control.
"""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    sentence: str


IDEAS = {
    "theta": Term("Parameters", "The numbers that gradient descent adjusts to lower the cost."),
    "theta0": Term("First parameter", "The intercept: the prediction where x is 0."),
    "theta1": Term("Second parameter", "The slope: how much the prediction rises with x."),
    "theta2": Term(
        "Further parameters", "One weight for each further input or power, parted by “;”."
    ),
    "h": Term("Model h(x)", "What the current parameters predict for y at a given x."),
    "cost": Term("Cost J", "One number for how bad the current parameters are: lower is better."),
    "gradient": Term("Gradient", "The direction in which the cost rises most steeply."),
    "alpha": Term(
        "Learning rate α", "The size of the steps: each moves downhill by α times the gradient."
    ),
    "iterations": Term("Iterations", "How many steps gradient descent takes."),
    "start": Term("Start", "The parameters before the first step, marked with a square."),
    "minimum": Term("Minimum", "The parameters with the lowest cost, marked with a diamond."),
    "scale": Term(
        "Scale x", "Shifts and stretches x to a standard size first, so that descent is faster."
    ),
}
FIGURES = {
    "fit": Term("Data", "Each point is one example, and the coloured model moves to fit them."),
    "surface": Term("Surface", "The height is the cost for each choice of the parameters."),
    "contour": Term(
        "Contours", "The cost seen from above, where each ring joins places of equal cost."
    ),
    "curve": Term("Cost per iteration", "The cost after each step, which should keep falling."),
    "residuals": Term("Errors", "Draws how far each point lies from the model."),
    "equal": Term(
        "True shape",
        "Gives both axes one scale, so that angles and narrow valleys look as they are.",
    ),
    "field": Term("Slopes", "Draws arrows that show which way the cost slopes at each place."),
    "basins": Term("Endings", "Colours each start by the minimum that a run from there reaches."),
    "log_x": Term("Log steps", "Spaces 1, 10 and 100 iterations evenly, to spread the first ones."),
    "log_y": Term("Log J", "Spaces costs of 1, 10 and 100 evenly, so that small changes show."),
    "thetas": Term("Parameters", "Draws each parameter, not the cost, against the iteration."),
    "plane": Term("Axes", "Which two directions the surface and contours show, of the many."),
}
OUTCOMES = {
    "converged": Term("Converged", "The run has reached a minimum, as nearly as matters."),
    "diverged": Term("Diverged", "The steps overshoot by more and more, so the cost grows."),
    "unfinished": Term("Unfinished", "The run ended before it reached a minimum."),
    "zigzag": Term("Zig-zag", "Above this α, each step jumps across the valley to its other side."),
    "fastest": Term("Fastest α", "The learning rate that converges in the fewest iterations."),
    "limit": Term("Limit of α", "Above this learning rate, the run diverges."),
    "fastest-tried": Term(
        "Fastest, by trial", "Of the slider's values, this one converged in the fewest iterations."
    ),
    "limit-tried": Term("Limit, by trial", "Each of the slider's values from here up diverged."),
    "needs": Term("Iterations needed", "How many steps it takes to converge with this α."),
    "condition": Term(
        "Condition number",
        "How many times more the bowl curves across than along: 1 is round, and large is slow.",
    ),
}
COSTS = {
    "course": Term("Course", "Writes the cost and the parameters as that course or library does."),
    "loss": Term("Cost", "How the errors of all the points are added up into one number."),
    "delta": Term("Huber's δ", "Errors up to this size count squared, and larger ones do not."),
    "l2": Term("Ridge penalty", "Adds the squared slopes to the cost, which shrinks them."),
    "l1": Term("Lasso penalty", "Adds the slopes' sizes to the cost, which can send some to zero."),
    "names": Term("Symbols", "What to call the parameters, intercept first, such as b,w."),
    "fix": Term(
        "One parameter", "Holds the first parameter at its start, so only the other moves."
    ),
    "model": Term("Typed model", "A formula in x whose parameters a and b are fitted to the data."),
    "function": Term("Function", "A formula in x, or x and y, whose lowest point is looked for."),
    "degree": Term("Degree", "The highest power of x in the model: 1 is a line, 2 a parabola."),
    "holdout": Term("Held out", "The share of points kept out of the fit, to test it on new data."),
}
METHODS = {
    "optimizer": Term("Optimizer", "The rule that turns the gradient into a step."),
    "momentum": Term("Momentum μ", "How much of its speed a run keeps from one step to the next."),
    "smoothing": Term("Smoothing ρ", "How long RMSProp remembers the size of earlier gradients."),
    "beta1": Term("β₁", "How long Adam remembers the direction of earlier gradients."),
    "beta2": Term("β₂", "How long Adam remembers the size of earlier gradients."),
    "epsilon": Term("ε", "A tiny number that keeps a step from dividing by zero."),
    "batch_size": Term("Batch size", "How many points each step looks at: fewer is noisier."),
    "shuffle": Term("Shuffle", "Deals the points into batches in a new random order on each pass."),
    "epochs": Term("Epochs", "Counts passes through all the data, and not single steps."),
    "decay": Term(
        "Decay of α", "Shrinks the steps as the run goes on: step k uses α/(1 + decay·k)."
    ),
    "tolerance": Term("Tolerance", "Ends the run once a step changes the cost by less than this."),
    "seed": Term("Seed", "Fixes the random numbers, so that a link always gives the same run."),
}
SAMPLES = {
    "points": Term("Points", "How many examples to make up."),
    "intercept": Term("True intercept", "Where the line that the points come from meets x = 0."),
    "slope": Term("True slope", "How steep the line is that the points come from."),
    "noise": Term("Noise", "How far the points scatter above and below their line."),
    "x_mean": Term("Mean of x", "The middle of the x values: far from 0, the bowl is a valley."),
    "x_sd": Term("Spread of x", "How far the x values scatter about their middle."),
}

SECTIONS = {
    "Ideas": IDEAS,
    "Outcomes": OUTCOMES,
    "Figures": FIGURES,
    "Costs and models": COSTS,
    "Methods": METHODS,
    "Made-up data": SAMPLES,
}
GLOSSARY = {key: term for terms in SECTIONS.values() for key, term in terms.items()}
