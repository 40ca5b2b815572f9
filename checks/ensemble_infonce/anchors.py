"""Does it matter which encoder the others are mapped onto?"""

from checks.ensemble_infonce.ensemble import TRAINING_SAMPLE, Sample, aligned_mean, embed, maps_on
from checks.ensemble_infonce.pictures import anchor_scores
from checks.ensemble_infonce.retrieval import Scores, retrieval_scores
from checks.ensemble_infonce.training import MEMBERS, Recipe
from claimtest import Trial, cached

PICKS = {"best": max, "worst": min}


@cached
def _by_anchor(trial: Trial, recipe: Recipe, sample: Sample, negated: int) -> list[Scores]:
    members, labels = embed(trial, recipe, sample)
    scores = []
    for anchor in range(MEMBERS):
        maps = maps_on(trial, recipe, TRAINING_SAMPLE, anchor=anchor, negated=negated if anchor == 1 else 0)
        scores.append(retrieval_scores(aligned_mean(maps, members), labels))
    return scores


def retrieval(
    trial: Trial, *, pick: str, shift: str, objective: str = Recipe.objective, negated: int = 0
) -> Scores:
    """For each metric, the test score with the anchor that is `best` or `worst` on validation images.

    Two fixed anchors would tie by symmetry, and the range of the test scores would count noise as
    an effect. `negated` spoils the maps of the second anchor only.
    """
    recipe = Recipe(objective)
    validation = _by_anchor(trial, recipe, Sample("validation", shift), negated)
    test = _by_anchor(trial, recipe, Sample("test", shift), negated)
    members, labels = embed(trial, recipe, Sample("test", shift))
    trial.figure(
        "anchors",
        lambda: anchor_scores(test, [retrieval_scores(member, labels) for member in members]),
        f"Test scores of one ensemble under each of its five anchors. Shift: {shift}.",
    )
    chosen = {metric: PICKS[pick](range(MEMBERS), key=lambda a: validation[a][metric]) for metric in test[0]}
    return {metric: test[anchor][metric] for metric, anchor in chosen.items()}
