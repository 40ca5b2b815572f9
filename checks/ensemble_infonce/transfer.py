"""Do maps fitted on clean images still serve under a shift? And does the method work here at all?"""

from functools import partial

from checks.ensemble_infonce.alignment import PENALTY, apply_maps, disagreement
from checks.ensemble_infonce.ensemble import TRAINING_SAMPLE, Sample, embed, load_sample, maps_on
from checks.ensemble_infonce.karcher import geodesic, karcher_mean
from checks.ensemble_infonce.pictures import angle_histograms, embedding_rows, retrieval_picture, spoilt
from checks.ensemble_infonce.retrieval import Scores, mean_scores, retrieval_scores
from checks.ensemble_infonce.training import Recipe
from claimtest import Trial

PLANE = "Each dot is a test image, coloured by class, in the anchor's principal plane."


def fidelity(trial: Trial, *, objective: str = Recipe.objective, steps: int = Recipe.steps) -> Scores:
    """The single encoders' retrieval on clean digits, and their disagreement around alignment."""
    recipe = Recipe(objective, steps=steps)
    members, labels = embed(trial, recipe, Sample("test"))
    mapped = apply_maps(maps_on(trial, recipe, TRAINING_SAMPLE), members)
    trial.figure(
        "embeddings",
        lambda: embedding_rows({"Before alignment": members, "After alignment": mapped}, labels),
        f"Five {objective} encoders after {steps} steps. {PLANE} Aligned encoders put a class in one place.",
    )
    return mean_scores(members, labels) | {
        "unaligned_degrees": disagreement(members),
        "aligned_degrees": disagreement(mapped),
    }


def _fitting_sample(fit_on: str, shift: str, severity: float) -> Sample:
    samples = {"clean": TRAINING_SAMPLE, "shifted": Sample("validation", shift, severity)}
    if fit_on not in samples:
        raise ValueError(f"`fit_on` is `clean` or `shifted`, not `{fit_on}`")
    return samples[fit_on]


def retrieval(
    trial: Trial,
    *,
    shift: str,
    fit_on: str,
    severity: float = 1.0,
    objective: str = Recipe.objective,
    dimension: int = Recipe.dimension,
    steps: int = Recipe.steps,
    unseen: bool = False,
    aligner: str = "learned",
    penalty: float = PENALTY,
    negated: int = 0,
) -> Scores:
    """The ensemble on shifted test images, with maps fitted on `clean` or held-out `shifted` ones.

    With `unseen`, the test and held-out images are also of classes that training never saw.
    `moved_degrees` is how far these maps put an embedding from where the clean ones put it.
    """
    recipe = Recipe(objective, dimension, steps, unseen=unseen)
    test = Sample("test", shift, float(severity))
    members, labels = embed(trial, recipe, test)
    fitting = _fitting_sample(fit_on, shift, test.severity)
    fit = partial(maps_on, trial, recipe, aligner=aligner, penalty=penalty)
    mapped = apply_maps(fit(fitting, negated=negated), members)
    transferred = apply_maps(fit(TRAINING_SAMPLE), members)
    mean = karcher_mean(mapped)
    label = {"clean": "Transferred maps", "shifted": "Refitted maps"}[fit_on]
    case = f"Shift: {shift}{', on unseen classes' if unseen else ''}.{spoilt(negated)}"
    trial.figure(
        "embeddings",
        lambda: embedding_rows({"Before alignment": members, label: mapped}, labels),
        f"{PLANE} Where the maps serve, the lower panels look alike. {case}",
    )
    trial.figure(
        "retrieval",
        lambda: retrieval_picture(label.lower(), mean, members, *load_sample(trial, recipe, test)),
        f"Retrieval by the ensemble, with {label.lower()}. {case}",
    )
    return retrieval_scores(mean, labels) | {
        "error_degrees": disagreement(mapped),
        "moved_degrees": float(geodesic(mapped[1:], transferred[1:]).mean().rad2deg()),
    }


def alignment_error(
    trial: Trial,
    *,
    shift: str,
    fit_on: str = "clean",
    severity: float = 1.0,
    objective: str = Recipe.objective,
    aligner: str = "learned",
    negated: int = 0,
) -> Scores:
    """The geodesic term of Eq. 2 on shifted test images, and on the same images unshifted.

    The unshifted error is always that of unspoilt maps from clean images.
    """
    recipe, test = Recipe(objective), Sample("test", shift, float(severity))
    fit = partial(maps_on, trial, recipe, aligner=aligner)
    maps = fit(_fitting_sample(fit_on, shift, test.severity), negated=negated)
    shifted = apply_maps(maps, embed(trial, recipe, test)[0])
    clean = apply_maps(fit(TRAINING_SAMPLE), embed(trial, recipe, Sample("test"))[0])
    trial.figure(
        "angles",
        lambda: angle_histograms({"clean": clean, f"{shift}, maps from {fit_on} images": shifted}),
        f"How far the aligned encoders lie from the anchor, over the test images.{spoilt(negated)}",
    )
    return {"shifted_degrees": disagreement(shifted), "clean_degrees": disagreement(clean)}
