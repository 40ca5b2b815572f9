import pytest
import torch
from pytorch_metric_learning.losses import NTXentLoss, SupConLoss
from torch.nn.functional import normalize

from checks.ensemble_infonce.baselines import average_weights
from checks.ensemble_infonce.encoder import Encoder, encode
from checks.ensemble_infonce.infonce import infonce, view_groups
from checks.ensemble_infonce.retrieval import retrieval_scores
from checks.ensemble_infonce.splits import load_part, split_indices
from checks.ensemble_infonce.training import Recipe, optimise, train_branches, train_members

LABELS = torch.arange(10_000) % 10


@pytest.mark.parametrize(
    ("oracle", "groups"), [(SupConLoss, [0, 0, 0, 1, 1, 2, 2, 3]), (NTXentLoss, [0, 1, 2, 3, 0, 1, 2, 3])]
)
def test_infonce_matches_pytorch_metric_learning(oracle, groups):
    embeddings, groups = normalize(torch.randn(8, 5)), torch.tensor(groups)
    expected = oracle(temperature=0.2)(embeddings, groups)
    assert float(infonce(embeddings, groups, temperature=0.2)) == pytest.approx(float(expected), rel=1e-5)


def test_unsupervised_positives_are_two_different_views_of_one_image():
    images = torch.rand(8, 1, 28, 28) + 10 * torch.arange(8).view(8, 1, 1, 1)
    views, groups = view_groups(images, torch.zeros(8))
    assert (views[:, 0, 14, 14] // 10).tolist() == groups.tolist() == [0, 1, 2, 3] * 2
    assert not torch.allclose(views[:4], views[4:])


def test_a_grey_image_acts_as_three_equal_channels():
    encoder, grey = Encoder(8), torch.rand(3, 1, 28, 28)
    outputs = [encoder(images) for images in (grey, grey.repeat(1, 3, 1, 1))]
    gradients = [torch.autograd.grad(output.sum(), encoder.first.weight)[0] for output in outputs]
    assert torch.allclose(*outputs, atol=1e-5)
    assert torch.allclose(*gradients, atol=1e-4)


@pytest.mark.parametrize("unseen", [False, True])
def test_the_parts_are_disjoint_and_redrawn_by_the_seed(unseen):
    parts = split_indices(LABELS, seed=1, unseen=unseen)
    joined = torch.cat(list(parts.values()))
    assert len(joined.unique()) == len(joined) == (9000 if unseen else 10_000)
    assert not torch.equal(parts["test"], split_indices(LABELS, seed=2, unseen=unseen)["test"])
    shared = set(LABELS[parts["train"]].tolist()) & set(LABELS[parts["test"]].tolist())
    assert len(shared) == (0 if unseen else 10)


def digit_recall(trial, weights):
    images, labels = load_part(trial, "test", dataset="mnist-test", unseen=False)
    return retrieval_scores(encode(weights, images, "cpu"), labels)["recall_at_1"]


@pytest.mark.parametrize(("objective", "floor"), [("supervised", 0.8), ("unsupervised", 0.55)])
def test_training_learns_digits(trial, objective, floor):
    data = load_part(trial, "train", dataset="mnist-test", unseen=False)
    assert digit_recall(trial, optimise(Encoder(8), data, Recipe(objective, steps=80), range(80))) > floor


def test_members_start_apart(trial):
    first, *others = (member["head.weight"] for member in train_members(trial, Recipe(steps=0)))
    assert [torch.allclose(first, other) for other in others] == [False] * 4


def test_branches_differ_and_their_soup_works(trial):
    branches = train_branches(trial, Recipe(steps=80), 0.8)
    assert not torch.equal(branches[0]["head.weight"], branches[1]["head.weight"])
    assert digit_recall(trial, average_weights(branches)) > 0.8
