"""Retrieval by the method, by single encoders and by the other ways to combine them."""

from checks.ensemble_infonce.alignment import PENALTY
from checks.ensemble_infonce.ensemble import embed, load_sample
from checks.ensemble_infonce.methods import METHODS, Setting
from checks.ensemble_infonce.pictures import retrieval_picture, spoilt
from checks.ensemble_infonce.retrieval import Scores, mean_scores, retrieval_scores
from checks.ensemble_infonce.training import Recipe
from claimtest import Trial


def average_single(setting: Setting) -> Scores:
    """The mean of the five encoders' scores."""
    return mean_scores(*embed(setting.trial, setting.recipe, setting.test))


def best_single(setting: Setting) -> Scores:
    """For each metric, the test score of the encoder that leads in it on validation images."""
    held_out, held_out_labels = embed(setting.trial, setting.recipe, setting.validation)
    members, labels = embed(setting.trial, setting.recipe, setting.test)
    validation = [retrieval_scores(member, held_out_labels) for member in held_out]
    leaders = {
        metric: max(range(len(members)), key=lambda m: validation[m][metric]) for metric in validation[0]
    }
    return {metric: retrieval_scores(members[leader], labels)[metric] for metric, leader in leaders.items()}


SINGLES = {"single": average_single, "best": best_single}
LABELS = {
    "aligned": "aligned ensemble",
    "unaligned": "unaligned average",
    "concatenated": "concatenation",
    "reduced": "reduced concatenation",
    "wse": "WSE",
    "wse_star": "WSE*",
    "flexible": "input-dependent maps",
}


def retrieval(
    trial: Trial,
    *,
    method: str,
    shift: str,
    objective: str = Recipe.objective,
    dimension: int = Recipe.dimension,
    steps: int = Recipe.steps,
    dataset: str = Recipe.dataset,
    unseen: bool = False,
    tune_on: str = "clean",
    aligner: str = "learned",
    penalty: float = PENALTY,
    shared: float = 0.5,
    negated: int = 0,
) -> Scores:
    """One method's Recall@1 and MAP@R on the shifted test images, and the dimension that it uses."""
    recipe = Recipe(objective, dimension, steps, dataset, unseen)
    setting = Setting(trial, recipe, shift, tune_on, aligner, penalty, shared, negated)
    if method in SINGLES:
        return SINGLES[method](setting) | {"dimension": dimension}
    if method not in METHODS:
        raise ValueError(f"unknown method `{method}`; the methods are {', '.join([*SINGLES, *METHODS])}")
    members, labels = embed(trial, recipe, setting.test)
    embeddings = METHODS[method](setting)
    label = LABELS[method]
    trial.figure(
        "retrieval",
        lambda: retrieval_picture(label, embeddings, members, *load_sample(trial, recipe, setting.test)),
        f"Retrieval with {objective} encoders. Method: {label}. Shift: {shift}.{spoilt(negated)}",
    )
    return retrieval_scores(embeddings, labels) | {"dimension": embeddings.shape[1]}
